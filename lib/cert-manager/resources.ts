import { leastAutopilotRequests } from "../google/autopilot-rules";
import type { ICluster } from "../kubernetes/cluster";
import { formatAmount } from "../kubernetes/quantity";
import type { PodScheduling } from "../kubernetes/scheduling/model";
import type { Resources } from "../kubernetes/schema";
import type { Component } from "./components";

const DEFAULT_REQUESTS = {
  controller: { cpu: "50m", memory: "96Mi" },
  webhook: { cpu: "25m", memory: "48Mi" },
  cainjector: { cpu: "25m", memory: "96Mi" },
  startupapicheck: { cpu: "10m", memory: "32Mi" },
};
const LEAST_MEMORY_ON_AUTOPILOT = 128 * 2 ** 20;

/** Nothing where cert-manager's own defaults serve. */
export function defaultResources(component: Component, pod: PodScheduling, cluster: ICluster): Resources | undefined {
  if (!cluster.traits.provisionsNodes) {
    return component === "solver" ? undefined : { requests: DEFAULT_REQUESTS[component] };
  }
  const { cpu, memory } = leastAutopilotRequests(pod);
  const requests = {
    cpu: formatAmount("cpu", cpu),
    memory: formatAmount("memory", Math.max(memory, LEAST_MEMORY_ON_AUTOPILOT)),
  };
  // A solver has limits in any case, and its own would lie below these requests.
  return component === "solver" ? { requests, limits: requests } : { requests };
}
