import { matching, onChange, optional } from "../../../core/schema/building-blocks";
import { Memory } from "../../../core/terraform/memory";
import type { ClusterSetting } from "../setting";

const group = matching(
  /^gke-security-groups@[-\w.]+$/,
  "gke-security-groups@ and your domain; GKE insists on that name",
);

export const securityGroupSetting: ClusterSetting = {
  keys: {
    securityGroup: onChange(
      "in place",
      optional(
        group,
        "Lets a namespace's `access` name Google groups. Each of those must be a member of this group.",
        "GKE ignores Google groups",
      ),
    ),
  },

  attributes: { authenticator_groups_config: "securityGroup" },

  terraform: ({ securityGroup }) => ({ authenticatorGroupsConfig: securityGroup ? { securityGroup } : undefined }),

  // The provider leaves Google groups on when their block goes. An empty group turns them off, but only in an update:
  // in a create it asks for groups with no name. So the state remembers whether they were ever on.
  attach({ securityGroup }, cluster, resource) {
    const groups = new Memory(cluster, "google-groups", () =>
      securityGroup ? { value: "used" } : { value: "never used", keep: true },
    );
    if (securityGroup) return;
    resource.addOverride("dynamic.authenticator_groups_config", {
      for_each: `\${${groups.address}.input == "used" ? [1] : []}`,
      content: { security_group: "" },
    });
  },
};
