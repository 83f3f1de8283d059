import * as z from "zod";
import { atSynth, defaulted, onChange } from "../../../core/schema/building-blocks";
import type { ClusterSetting } from "../setting";

export const auth = onChange(
  "no effect",
  defaulted(
    atSynth(z.enum(["ephemeral-token", "gcloud-plugin", "token-in-state"])),
    "How Terraform signs in to the cluster. The ephemeral token is stored nowhere, and needs the google provider 7.10 or later. With an older one, use gcloud's plugin or accept a token in the state.",
    "ephemeral-token",
  ),
  "Only Terraform's own sign-in changes.",
);

/** `credentials.ts` reads it, since the providers are not part of the cluster's resource. */
export const authSetting: ClusterSetting = { keys: { auth } };
