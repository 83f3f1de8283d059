// The mistakes that people make when they wire a provider to a GKE cluster by hand.
import { finding } from "../../core/findings/findings";
import { quote } from "../../core/findings/wording";
import { DECODE, USE_OURS, type Wiring, type WiringRules } from "../../kubernetes/cluster/wiring-rules";

function caObjection({ host, ca, insecure }: Wiring): string | false {
  if (!ca) {
    const isIp = /google_container_cluster\..*(public|private)_endpoint/.test(host);
    return isIp && !insecure && `An IP endpoint needs the cluster's CA, and has none. ${DECODE}`;
  }
  if (/dns_endpoint_config|\.gke\.goog/.test(host) && !host.includes(" ? ")) {
    return "The DNS endpoint is publicly signed, so the cluster's CA fails on it. Remove `clusterCaCertificate`.";
  }
  const isEncoded = /^\$\{.*master_auth.*cluster_ca_certificate.*\}$/s.test(ca.trim()) && !ca.includes("base64decode(");
  return isEncoded && `The CA ${quote(ca)} is still base64-encoded. ${DECODE}`;
}

export const GKE_WIRING: WiringRules = {
  *findings(wiring) {
    const objection = caObjection(wiring);
    if (objection) yield finding("provider-ca", [], `${objection} ${USE_OURS}`);
    if (!wiring.token.includes("data.google_client_config.")) return;
    yield finding(
      "token-in-state",
      [],
      `This token lands in state and saved plans, and expires within the hour. ${USE_OURS}`,
    );
  },
  isBuiltHere: ({ host }) => /(?<!data\.)google_container_cluster\./.test(host),
};
