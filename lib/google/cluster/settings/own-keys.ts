// The CAs and the signing keys that the control plane runs on.
import * as z from "zod";
import { finding } from "../../../core/findings/findings";
import { listOf } from "../../../core/findings/wording";
import { onChange, optional } from "../../../core/schema/building-blocks";
import { Memory } from "../../../core/terraform/memory";
import { asSet } from "../../../core/terraform/tokens";
import { caPool, cryptoKeyVersion } from "../../schema";
import { WAY_OUT } from "../cluster-guard";
import { keyRegionFindings } from "../rules";
import type { ClusterSetting } from "../setting";

const AS_A_SET = ["clusterCa", "etcdApiCa", "etcdPeerCa", "aggregationCa", "serviceAccountSigning"] as const;

const ca = (what: string): z.ZodType =>
  onChange("stops at plan", optional(caPool, `The CA Service pool of ${what}.`, "a CA of Google's"));
const versions = (description: string, otherwise: string): z.ZodType =>
  onChange(
    "in place",
    optional(z.array(cryptoKeyVersion), description, otherwise),
    "Starting or stopping to use your own keys stops the plan.",
  );

export const ownKeysSetting: ClusterSetting = {
  keys: {
    "controlPlane.keys.clusterCa": ca("the cluster's CA"),
    "controlPlane.keys.etcdApiCa": ca("the CA between the API server and etcd"),
    "controlPlane.keys.etcdPeerCa": ca("the CA between etcd's members"),
    "controlPlane.keys.aggregationCa": ca("the CA for aggregated APIs"),
    "controlPlane.keys.serviceAccountSigning": versions(
      "The Cloud KMS key versions that sign service account tokens.",
      "keys of Google's",
    ),
    "controlPlane.keys.serviceAccountVerification": versions(
      "The key versions that verify those tokens.",
      "the signing ones",
    ),
  },

  attributes: {
    "user_managed_keys_config.cluster_ca": "controlPlane.keys.clusterCa",
    "user_managed_keys_config.etcd_api_ca": "controlPlane.keys.etcdApiCa",
    "user_managed_keys_config.etcd_peer_ca": "controlPlane.keys.etcdPeerCa",
    "user_managed_keys_config.aggregation_ca": "controlPlane.keys.aggregationCa",
    "user_managed_keys_config.service_account_signing_keys": "controlPlane.keys.serviceAccountSigning",
    "user_managed_keys_config.service_account_verification_keys": "controlPlane.keys.serviceAccountVerification",
  },

  terraform({ controlPlane }) {
    const { clusterCa, etcdApiCa, etcdPeerCa, aggregationCa, ...keys } = controlPlane?.keys ?? {};
    const { serviceAccountSigning: signing, serviceAccountVerification: verification = signing } = keys;
    const own = {
      ...{ clusterCa, etcdApiCa, etcdPeerCa, aggregationCa },
      serviceAccountSigningKeys: signing && asSet(signing),
      serviceAccountVerificationKeys: verification && asSet(verification),
    };
    return { userManagedKeysConfig: Object.values(own).some(Boolean) ? own : undefined };
  },

  // The signing keys can be rotated in place, but only a new cluster can start or stop having keys of yours.
  attach({ controlPlane }, cluster) {
    const { serviceAccountSigning, serviceAccountVerification } = controlPlane?.keys ?? {};
    const value = (serviceAccountSigning ?? serviceAccountVerification) ? "your own keys" : "Google's keys";
    const refusal = (stored: string, wanted: string): string =>
      `Changing cluster.controlPlane.keys.serviceAccountSigning from ${stored} to ${wanted} takes a new cluster. Change it back. ${WAY_OUT}`;
    new Memory(cluster, "signing-keys", () => ({ value, refusal }));
  },

  *rules({ controlPlane }, { location }) {
    const keys = controlPlane?.keys ?? {};
    for (const name of [...AS_A_SET, "serviceAccountVerification"] as const) {
      yield* keyRegionFindings(["controlPlane", "keys", name], keys[name], location);
    }
    const missing = AS_A_SET.filter((name) => keys[name] === undefined);
    if (missing.length === 0 || missing.length === AS_A_SET.length) return;
    yield finding(
      "own-keys",
      ["controlPlane", "keys"],
      `Google documents these keys only as a whole set. Add ${listOf(missing)}.`,
    );
  },
};
