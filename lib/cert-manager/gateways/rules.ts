import { closest, distance } from "fastest-levenshtein";
import { finding, type Findings } from "../../core/findings/findings";
import { UNKNOWN, viewOf } from "../../core/findings/view";
import { listOf } from "../../core/findings/wording";
import { GkeCluster } from "../../google/cluster/gke-cluster";
import { GkeClusterBase } from "../../google/cluster/gke-cluster-base";
import { GKE_CLASSES, reachOf } from "../../google/gateway/classes";
import type { ICluster } from "../../kubernetes/cluster/cluster";
import { HelmChart } from "../../kubernetes/helm/helm-chart";
import type { Certificate } from "../certificates/certificate";
import type { GatewaySettings } from "../props";

const MOST_CERTIFICATES = { gke: 15, other: 64 };
const KEY_SIZES_AT_GOOGLE: readonly unknown[] = [undefined, UNKNOWN, 2048, 3072, 4096, 256, 384];

export function* certificateListFindings(
  certificates: readonly Certificate[],
  cluster: ICluster,
  isGke: boolean,
): Findings {
  const most = MOST_CERTIFICATES[isGke ? "gke" : "other"];
  if (certificates.length > most) {
    const message = `The gateway takes ${most} certificates, not ${certificates.length}. Put more names in each, or add a gateway.`;
    yield finding(isGke ? "gke-refuses" : "invalid-value", ["certificates"], message);
  }
  for (const [index, { name, namespace, options }] of certificates.entries()) {
    const path = ["certificates", index];
    const { algorithm, size } = viewOf(options).privateKey ?? {};
    if (namespace.cluster !== cluster) {
      yield finding("wrong-namespace", path, `The certificate \`${name}\` is on another cluster than the gateway.`);
    } else if (isGke && (algorithm === "Ed25519" || !KEY_SIZES_AT_GOOGLE.includes(size))) {
      const message = `Google's load balancers take RSA of 2048, 3072 or 4096 bits and ECDSA of 256 or 384. Give \`${name}\` such a \`privateKey\`.`;
      yield finding("gke-refuses", path, message);
    }
  }
}

export function* classFindings(
  { class: name, dns }: GatewaySettings,
  cluster: ICluster,
  isolated: readonly string[],
): Findings {
  const reach = reachOf(name);
  const network = cluster instanceof GkeCluster ? cluster.network : undefined;
  const nearest = closest(name, GKE_CLASSES);
  if (!reach && distance(name, nearest) <= 2) {
    yield finding("gke-refuses", ["class"], `GKE has no class ${name}. Did you mean \`${nearest}\`?`);
  } else if (!reach || !(cluster instanceof GkeClusterBase)) {
    if (dns) {
      const why = reach
        ? "A kubeconfig does not say which project to reserve an address in"
        : `No address is reserved for the class ${name}`;
      yield finding("conflicting-settings", ["dns"], `${why}, so no record can point to one. Remove \`dns\`.`);
    }
    if (!HelmChart.mayRun(cluster, [name, "gateway"])) {
      const message = `The cluster must have the Gateway API's CRDs, and a controller for the class ${name}.`;
      yield finding("prerequisite-unproved", ["class"], message);
    }
  } else if (reach !== "global" && network?.vpc && !network.proxySubnet) {
    const message = `A gateway of the class ${name} needs a subnet for its proxies. Write \`network.ranges.proxies\`, such as 10.0.8.0/23.`;
    yield finding("gke-refuses", ["class"], message);
  } else if (reach !== "global" && !network?.vpc) {
    yield finding(
      "prerequisite-unproved",
      ["class"],
      "The network must have a proxy-only subnet in the cluster's region.",
    );
  }
  if (isolated.length > 0 && reach !== "global" && !(reach && network?.proxySubnet)) {
    const why = `Synth cannot see where the proxies of this gateway run, so \`isolation\` keeps them out of ${listOf(isolated)}.`;
    yield finding(
      "prerequisite-unproved",
      ["routesFrom"],
      `${why} Let them in with a NetworkPolicy under \`objects\`.`,
    );
  }
}
