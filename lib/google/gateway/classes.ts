// The Gateway classes that GKE's own controller serves in one cluster.

export const DEFAULT_CLASS = "gke-l7-global-external-managed";

export type Reach = "global" | "regional" | "internal";

const REACH = new Map<string, Reach>([
  [DEFAULT_CLASS, "global"],
  ["gke-l7-gxlb", "global"],
  ["gke-l7-regional-external-managed", "regional"],
  ["gke-l7-rilb", "internal"],
]);

export const GKE_CLASSES = [...REACH.keys()];

/** Nothing for the class of another controller. */
export const reachOf = (gatewayClass: string): Reach | undefined => REACH.get(gatewayClass);

/** Where Google's health checks come from, and the requests of a global load balancer. */
export const LOAD_BALANCER_RANGES = ["130.211.0.0/22", "35.191.0.0/16"];
