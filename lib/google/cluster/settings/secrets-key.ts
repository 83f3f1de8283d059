import { KmsCryptoKeyIamMember } from "@cdktf/provider-google/lib/kms-crypto-key-iam-member";
import { onChange, optional } from "../../../core/schema/building-blocks";
import { serviceAgents } from "../../iam/service-agents";
import { forgetSharedGrants, ownCondition } from "../../iam/shared-grant";
import { cryptoKey } from "../../schema";
import { keyRegionFindings } from "../rules";
import type { ClusterSetting } from "../setting";

export const secretsKeySetting: ClusterSetting = {
  keys: {
    "controlPlane.keys.secrets": onChange(
      "in place",
      optional(
        cryptoKey,
        "The Cloud KMS key that encrypts the cluster's Secrets. GKE is granted its use.",
        "Google's own encryption",
      ),
    ),
  },

  attributes: { database_encryption: "controlPlane.keys.secrets" },

  terraform({ controlPlane }) {
    const keyName = controlPlane?.keys?.secrets;
    // Without DECRYPTED, removing the key would leave the cluster encrypted with it, and take the grant away.
    return { databaseEncryption: keyName ? { state: "ENCRYPTED", keyName } : { state: "DECRYPTED" } };
  },

  needs({ controlPlane }, cluster) {
    forgetSharedGrants(cluster, { "secrets-key-user": "google_kms_crypto_key_iam_member" });
    const cryptoKeyId = controlPlane?.keys?.secrets;
    if (cryptoKeyId === undefined) return [];
    const grant = new KmsCryptoKeyIamMember(cluster, "secrets-key-grant", {
      cryptoKeyId,
      condition: ownCondition(cluster),
      role: "roles/cloudkms.cryptoKeyEncrypterDecrypter",
      member: serviceAgents(cluster, cluster.project).gke,
      dependsOn: [cluster.requireApi("container"), cluster.requireApi("cloudkms")],
    });
    return [grant];
  },

  rules: ({ controlPlane }, { location }) =>
    keyRegionFindings(["controlPlane", "keys", "secrets"], controlPlane?.keys?.secrets, location),
};
