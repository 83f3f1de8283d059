// Where each walk starts, and which keys it edits.
import type { Config } from "./configs";
import { EXISTING_GKE, KUBECONFIG, SHARED_VPC } from "./samples";

export interface Route {
  readonly start: Config;
  readonly keys: RegExp;
}

const NEW_CLUSTER = { name: "prod", project: "acme-prod", location: "europe-west1" };
const TO_LOSE = {
  namespaces: { shop: {} },
  issuers: { internal: { privateCa: {} } },
  certificates: { web: { namespace: "shop", issuer: "internal", dnsNames: ["web.internal"] } },
};
const KEYS = "projects/acme-keys/locations/europe-west1";
const OWN_KEYS = {
  ...Object.fromEntries(
    ["clusterCa", "etcdApiCa", "etcdPeerCa", "aggregationCa"].map((ca) => [ca, `${KEYS}/caPools/a`]),
  ),
  serviceAccountSigning: [`${KEYS}/keyRings/gke/cryptoKeys/sa/cryptoKeyVersions/1`],
};

/** A fresh deploy of a new cluster takes five times as long, so what needs no Google Cloud is walked without it. */
export const ROUTES: Readonly<Record<string, Route>> = {
  standard: {
    start: { ...NEW_CLUSTER, ...TO_LOSE },
    keys: /^(name|project|location|deletionProtection|existingCluster|network\.existing)$|^(labels|network(?!\.existing)|cluster)\b|gateway$|^(gateways|alerts|charts|objects)$/,
  },
  pools: {
    start: { ...NEW_CLUSTER, ...TO_LOSE },
    keys: /^nodePools\b|^(labels|cluster\.(registries|nodeRoles|dns\.provider))$/,
  },
  autopilot: {
    start: {
      ...NEW_CLUSTER,
      ...TO_LOSE,
      network: { existing: { ...SHARED_VPC, serviceRange: "services" } },
      cluster: { mode: "autopilot", controlPlane: { keys: OWN_KEYS } },
    },
    keys: /^network\.existing|^cluster\.(mode|endpoint|gatewayApi|controlPlane|addOns\.(gcsFuse|secretManager)|backup$)|^certManager\.(enabled|installer|imageRegistry)$|cloudDns|\.roles$/,
  },
  teams: {
    start: { name: "prod", existingCluster: { kubeconfig: KUBECONFIG }, ...TO_LOSE },
    keys: /^(name|project|deletionProtection|acknowledge|state|existingCluster(?!\.gke\.)|namespaces(?!.*(roles$|grants|secretManager)))\b/,
  },
  "cert-manager": {
    start: { name: "prod", existingCluster: { kubeconfig: KUBECONFIG }, ...TO_LOSE },
    keys: /^certManager\b|^charts\b|^objects$/,
  },
  issuing: {
    start: { name: "prod", existingCluster: { kubeconfig: KUBECONFIG }, ...TO_LOSE },
    keys: /^(certificates|issuers(?!.*cloudDns))\b/,
  },
  "existing-gke": {
    start: { name: "prod", existingCluster: { gke: EXISTING_GKE }, ...TO_LOSE },
    keys: /^existingCluster\.(gke|kubeconfig$)|\.roles$|\.grants|\.secrets\.|^(gateways|alerts)\b/,
  },
  operator: {
    start: {
      name: "prod",
      existingCluster: { kubeconfig: KUBECONFIG },
      certManager: { installer: "openshift-operator" },
      ...TO_LOSE,
    },
    keys: /^certManager\.(enabled|operatorVersion|scheduling\.(nodePool|nodeSelector|tolerations$)|webhook)/,
  },
};
