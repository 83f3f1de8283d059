// The `adopt` of a stack: what exists already, and is to be taken over.
import * as z from "zod";
import { finding } from "../core/findings/findings";
import { atSynth, named, optional } from "../core/schema/building-blocks";
import { GkeCluster } from "../google/cluster/gke-cluster";
import { nodePoolKey } from "../kubernetes/scheduling/schema";
import { dnsLabel, objectName } from "../kubernetes/schema";
import type { AdoptOptions } from "./props";
import { lookUp, type Sections } from "./sections";

export const adoptOptions = named(
  "AdoptOptions",
  z.strictObject({
    cluster: optional(atSynth(z.boolean()), "The GKE cluster.", "`false`"),
    nodePools: optional(z.record(nodePoolKey, atSynth(nodePoolKey)), "The name that each pool has in GKE, by its key."),
    namespaces: optional(atSynth(z.array(atSynth(dnsLabel))), "Namespaces, each with its quota."),
    certManager: optional(atSynth(z.boolean()), "cert-manager's Helm release.", "`false`"),
    issuers: optional(atSynth(z.array(atSynth(objectName))), "Issuers, by key."),
    certificates: optional(atSynth(z.array(atSynth(objectName))), "Certificates, by key."),
  }),
);

interface Adoptable {
  adopt(): void;
}

interface Parts {
  readonly certManager: Adoptable;
  readonly namespaces: ReadonlyMap<string, Adoptable>;
  readonly issuers: ReadonlyMap<string, Adoptable>;
  readonly certificates: ReadonlyMap<string, Adoptable>;
}

export function adoptAll(sections: Sections, parts: Parts, adopt: AdoptOptions = {}): void {
  const { cluster } = sections;
  const isOurs = cluster instanceof GkeCluster;
  if (adopt.cluster && isOurs) cluster.adopt();
  else if (adopt.cluster) {
    sections.report(
      finding(
        "conflicting-settings",
        ["adopt", "cluster"],
        "`existingCluster` uses a cluster, and takes none over. Remove one of the two.",
      ),
    );
  }
  const pools = new Map(isOurs ? cluster.nodePools.map((pool) => [pool.key, pool]) : []);
  for (const [key, name] of Object.entries(adopt.nodePools ?? {})) {
    lookUp(sections, "nodePools", pools, key, ["adopt", "nodePools", key])?.adopt(name);
  }
  if (adopt.certManager) parts.certManager.adopt();
  for (const section of ["namespaces", "issuers", "certificates"] as const) {
    for (const [index, key] of (adopt[section] ?? []).entries()) {
      lookUp(sections, section, parts[section], key, ["adopt", section, index])?.adopt();
    }
  }
}
