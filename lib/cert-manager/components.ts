export const RELEASE_NAME = "cert-manager";
/** On its release where that has another name, so that the sandbox knows it. */
export const CERT_MANAGER_NOTE = "certManager";
export const DEFAULT_NAMESPACE = "cert-manager";
/** A whole reference, so that no local folder named cert-manager can shadow it. */
export const OFFICIAL_CHART = "oci://quay.io/jetstack/charts/cert-manager";
export const DEFAULT_VERSION = "v1.21.3";
/** Each supported minor, with the Kubernetes minors that it supports. */
export const SUPPORTED_VERSIONS: Readonly<Record<string, readonly [number, number]>> = {
  "1.20": [32, 35],
  "1.21": [33, 36],
};

export const DEPLOYMENTS = ["controller", "webhook", "cainjector"] as const;
export const CHART_COMPONENTS = [...DEPLOYMENTS, "startupapicheck"] as const;
export const COMPONENTS = [...CHART_COMPONENTS, "solver"] as const;
export type ChartComponent = (typeof CHART_COMPONENTS)[number];
export type Component = (typeof COMPONENTS)[number];

export const API_GROUP = "cert-manager.io";
export const API_VERSION = `${API_GROUP}/v1`;
/** The kinds that issuers and certificates are made of. */
export const OBJECT_KINDS = ["Certificate", "ClusterIssuer", "Issuer"].map((kind) => `${API_VERSION}/${kind}`);
/** Every kind that the chart has a CRD for. */
export const CHART_KINDS = [
  ...OBJECT_KINDS,
  `${API_VERSION}/CertificateRequest`,
  ...["Challenge", "Order"].map((kind) => `acme.${API_VERSION}/${kind}`),
];

export const COMPONENT_LABEL = "app.kubernetes.io/component";
export const WEBHOOK_PORT = 10250;
export const SOLVER_POD = { labels: { "acme.cert-manager.io/http01-solver": "true" }, port: 8089 };

/** The key of a component's chart values. The controller's are at the top. */
export function valuesPath(component: Component): string[] {
  return component === "controller" ? [] : [component === "solver" ? "acmesolver" : component];
}

export function minorOf(version: string): string {
  return /\d+\.\d+/.exec(version)?.[0] ?? "";
}
