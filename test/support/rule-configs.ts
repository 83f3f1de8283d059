// Short ways to write the configs that the rules' cases need.
import { EXISTING, GKE, KUBECONFIG, TWO_POOLS } from "./configs";

export const gke = (extra) => ({ ...GKE, ...extra });
export const cluster = (cluster) => gke({ cluster });
export const network = (network, extra = {}) => gke({ network, ...extra });
export const pool = (options) => gke({ nodePools: { general: {}, other: options } });
export const shop = (options, extra = {}) => gke({ namespaces: { shop: options }, ...extra });
export const certManager = (certManager, extra = {}) => gke({ nodePools: TWO_POOLS, certManager, ...extra });
export const values = (values, extra = {}) => certManager({ values }, extra);
export const autopilot = (certManager) => gke({ cluster: { mode: "autopilot" }, certManager });
export const operator = (options, extra = {}) => ({
  ...EXISTING,
  certManager: { installer: "openshift-operator", ...options },
  ...extra,
});
export const declared = (nodes, certManager = {}) => ({
  name: "demo",
  existingCluster: { kubeconfig: KUBECONFIG, nodes },
  certManager,
});

export const PRIVATE = { endpoint: "private", authorizedNetworks: ["10.0.0.0/8"] };
export const SHARED_VPC = { existing: { network: "shared", subnetwork: "gke", podRange: "pods" } };
export const HTTP = { http01: { ingress: { name: "web" } } };
export const DNS = { cloudDns: { zone: "acme-dev" } };
export const acme = (solvers, server = "production") => ({ acme: { acme: { server, solvers } } });
export const issued = (options, issuers = acme([DNS]), namespace = {}) =>
  shop(namespace, {
    issuers,
    certificates: { web: { namespace: "shop", issuer: Object.keys(issuers)[0], dnsNames: ["acme.dev"], ...options } },
  });

export const served = (options = {}, issuers = acme([DNS]), extra = {}) => ({
  ...issued({}, issuers),
  gateways: { public: { namespace: "shop", certificates: ["web"], ...options } },
  ...extra,
});
export const FROM_MANAGER = { secretManager: "projects/demo-project/secrets/a" };

export const HOST = "kubernetes.io/hostname";
export const ZONE = "topology.kubernetes.io/zone";
export const WEBHOOKS = { matchLabels: { "app.kubernetes.io/component": "webhook" } };
export const apart = (topologyKey, labelSelector = WEBHOOKS as object) => ({
  affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [{ topologyKey, labelSelector }] } },
});
export const spread = (extra) => ({
  topologySpreadConstraints: [
    { maxSkew: 1, topologyKey: HOST, whenUnsatisfiable: "DoNotSchedule", labelSelector: WEBHOOKS, ...extra },
  ],
});
export const webhook = (replicas, scheduling) => certManager({ webhook: { replicas, scheduling } });
export const onPlatform = (requests) =>
  certManager({ startupapicheck: { resources: { requests }, scheduling: { nodePool: "platform" } } });
export const KEY = (region) => `projects/demo-project/locations/${region}/keyRings/r/cryptoKeys/k`;
export const MIRROR = { imageRegistry: "europe-docker.pkg.dev/demo-project/mirror" };
