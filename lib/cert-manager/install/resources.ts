import type { ICluster } from "../../kubernetes/cluster/cluster";
import type { Resources } from "../../kubernetes/props";
import { formatAmount } from "../../kubernetes/quantity";
import type { PodScheduling } from "../../kubernetes/scheduling/model";
import type { Component } from "../components";

const DEFAULT_REQUESTS = {
  controller: { cpu: "50m", memory: "96Mi" },
  webhook: { cpu: "25m", memory: "48Mi" },
  cainjector: { cpu: "25m", memory: "96Mi" },
  startupapicheck: { cpu: "10m", memory: "32Mi" },
};
const LEAST_MEMORY = 128 * 2 ** 20;

/** Nothing where cert-manager's own defaults serve. */
export function defaultResources(component: Component, pod: PodScheduling, cluster: ICluster): Resources | undefined {
  const least = cluster.leastRequests?.(pod);
  if (!least) return component === "solver" ? undefined : { requests: DEFAULT_REQUESTS[component] };
  const { cpu, memory } = least;
  const requests = {
    cpu: formatAmount("cpu", cpu),
    memory: formatAmount("memory", Math.max(memory, LEAST_MEMORY)),
  };
  // A solver has limits in any case, and its own would lie below these requests.
  return component === "solver" ? { requests, limits: requests } : { requests };
}
