import { onChange, optional } from "../../../core/schema/building-blocks";
import { serviceAccountEmail } from "../../schema";
import type { PoolSetting } from "../setting";

export const serviceAccountSetting: PoolSetting = {
  keys: {
    serviceAccount: onChange(
      "new nodes",
      optional(
        serviceAccountEmail,
        "A Google account of your own for its nodes. It is granted all that the cluster's node account is.",
        "the cluster's node account",
      ),
    ),
  },

  attributes: { "node_config.service_account": "serviceAccount" },

  terraform: ({ serviceAccount }, { cluster }) => ({
    nodeConfig: { serviceAccount: serviceAccount ?? cluster.nodeServiceAccount.email },
  }),

  attach({ serviceAccount }, { cluster }, resource) {
    if (serviceAccount !== undefined) cluster.nodeGrants.addAccount(serviceAccount, resource);
  },
};
