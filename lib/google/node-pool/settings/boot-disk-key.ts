import { KmsCryptoKeyIamMember } from "@cdktf/provider-google/lib/kms-crypto-key-iam-member";
import { onChange, optional } from "../../../core/schema/building-blocks";
import { childOf, dependOn } from "../../../core/terraform/dependencies";
import { digest, stableId } from "../../../core/terraform/names";
import { keyRegionFindings } from "../../cluster/rules";
import { serviceAgents } from "../../iam/service-agents";
import { ownCondition } from "../../iam/shared-grant";
import { cryptoKey } from "../../schema";
import type { PoolSetting } from "../setting";

export const bootDiskKeySetting: PoolSetting = {
  keys: {
    bootDiskKey: onChange(
      "new nodes",
      optional(
        cryptoKey,
        "The Cloud KMS key that encrypts the boot disks. Compute Engine is granted its use.",
        "Google's own encryption",
      ),
    ),
  },

  attributes: { "node_config.boot_disk_kms_key": "bootDiskKey" },

  terraform: ({ bootDiskKey }) => ({ nodeConfig: { bootDiskKmsKey: bootDiskKey } }),

  // Pools with one key share its grant, so it belongs to the cluster.
  attach({ bootDiskKey: cryptoKeyId }, { cluster }, resource) {
    if (cryptoKeyId === undefined) return;
    const grant = childOf(cluster, `disk-key-${digest(stableId(cluster, cryptoKeyId))}`, (id) => {
      return new KmsCryptoKeyIamMember(cluster, id, {
        cryptoKeyId,
        condition: ownCondition(cluster),
        role: "roles/cloudkms.cryptoKeyEncrypterDecrypter",
        member: serviceAgents(cluster, cluster.project).compute,
        dependsOn: [cluster.requireApi("container"), cluster.requireApi("cloudkms")],
      });
    });
    dependOn(resource, grant);
  },

  // A disk also takes a key that is global or in several regions.
  rules: ({ bootDiskKey }, { location }) =>
    /\/locations\/[a-z]+-[a-z]+\d+\//.test(String(bootDiskKey))
      ? keyRegionFindings(["bootDiskKey"], bootDiskKey, location)
      : [],
};
