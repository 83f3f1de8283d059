import { finding, type Findings } from "../../core/findings/findings";
import { known } from "../../core/findings/view";
import { formatAmount } from "../../kubernetes/quantity";
import { antiAffinityTerms } from "../../kubernetes/scheduling/capacity";
import { NO, nodeRequirements, taintsFit } from "../../kubernetes/scheduling/match";
import {
  HOSTNAME_LABEL,
  isUnder,
  OS_LABEL,
  type PodScheduling,
  type Workload,
} from "../../kubernetes/scheduling/model";
import { GKE_POOL_LABEL } from "../catalog/node-facts";

const COMPUTE_CLASS = "cloud.google.com/compute-class";
const BUILT_IN_CLASS = /^(Balanced|Scale-Out|Performance|Accelerator|autopilot(-\w+)?)$/;
const MIB = 2 ** 20;
const LEAST = { cpu: 0.05, memory: 52 * MIB };
const LEAST_WHEN_APART = { cpu: 0.5, memory: 512 * MIB };

export function usesCustomComputeClass({ nodeSelector }: PodScheduling): boolean {
  const name = known(nodeSelector)?.[COMPUTE_CLASS];
  return name !== undefined && !BUILT_IN_CLASS.test(name);
}

/** Autopilot rejects anti-affinity below a larger minimum, where it would otherwise raise the requests. */
export function leastAutopilotRequests(pod: PodScheduling): typeof LEAST {
  return antiAffinityTerms(pod).length > 0 ? LEAST_WHEN_APART : LEAST;
}

function* selectorFindings(workload: Workload): Findings {
  for (const { key, operator, values = [] } of nodeRequirements(workload)) {
    if (!known(key)) continue;
    const reserved = isUnder(key, "node-role.kubernetes.io", "kubelet.kubernetes.io", "node.kubernetes.io");
    if (key === GKE_POOL_LABEL || key === HOSTNAME_LABEL || (reserved && !key.endsWith("/instance-type"))) {
      const remedy = `Remove it, or select a ${COMPUTE_CLASS}.`;
      yield finding("autopilot", ["scheduling"], `Autopilot rejects a selector on ${key}. ${remedy}`);
    } else if (key === OS_LABEL && usesCustomComputeClass(workload)) {
      yield finding("autopilot", ["scheduling"], `Autopilot rejects ${key} beside a custom compute class. Remove it.`);
    } else if (operator === "In" && !isUnder(key, "cloud.google.com", "gke.io", "kubernetes.io")) {
      const fits = (value: string): boolean =>
        taintsFit(workload, [{ key, value, effect: "NoSchedule" }]).answer !== NO;
      if (values.some(fits)) continue;
      const toleration = `{ key: ${key}, value: ${values[0]}, effect: NoSchedule }`;
      const message = `Autopilot makes nodes with the label ${key} only for pods that tolerate it too. Add the toleration ${toleration}.`;
      yield finding("autopilot", ["scheduling"], message);
    }
  }
}

export function* autopilotFindings(workload: Workload): Findings {
  yield* selectorFindings(workload);
  if (workload.hostNetwork) yield finding("autopilot", [], "Autopilot rejects `hostNetwork`. Remove it.");
  const least = leastAutopilotRequests(workload);
  for (const [resource, minimum] of Object.entries(least)) {
    const amount = workload.requests[resource];
    if (amount === undefined || amount >= minimum) continue;
    const [has, needs] = [amount, minimum].map((each) => formatAmount(resource, each));
    yield least === LEAST
      ? finding(
          "autopilot-raises-requests",
          ["resources"],
          `Autopilot raises the ${resource} request ${has}. Write ${needs} or more.`,
        )
      : finding(
          "autopilot",
          ["resources"],
          `With anti-affinity, Autopilot rejects a ${resource} request of ${has}. Write ${needs} or more.`,
        );
  }
}
