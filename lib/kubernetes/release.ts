import type { ReleaseConfig } from "@cdktf/provider-helm/lib/release";

export const RELEASE_DEFAULTS: Partial<ReleaseConfig> = {
  // The provider forgets a release whose install failed, or that it once could not read. This takes it back.
  upgradeInstall: true,
  // Each revision is a Secret, and by default none is ever removed.
  maxHistory: 5,
};
