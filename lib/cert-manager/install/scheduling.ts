// Which `scheduling` applies to which of cert-manager's workloads.
import type { ICluster } from "../../kubernetes/cluster/cluster";
import type { PodScheduling } from "../../kubernetes/scheduling/model";
import { podSchedulingOf, withPoolKey } from "../../kubernetes/scheduling/pod-scheduling";
import type { DeclaredWorkload } from "../../kubernetes/scheduling/workload";
import { type Component, COMPONENTS } from "../components";
import type { CertManagerOptions } from "../props";
import type { InstallSettings } from "./settings";

/** With a key in place of each `NodePool`. */
export function withPoolKeys(options: CertManagerOptions, cluster: ICluster): CertManagerOptions {
  const components = COMPONENTS.flatMap((name) =>
    options[name] ? [[name, withPoolKey(options[name], cluster)] as const] : [],
  );
  return { ...withPoolKey(options, cluster), ...Object.fromEntries(components) };
}

/** The `scheduling` that applies to a component, and where it is written. */
export function schedulingOf(settings: InstallSettings, component: Component): DeclaredWorkload["scheduling"] {
  const own = settings[component]?.scheduling;
  return own
    ? { given: own, path: [component, "scheduling"] }
    : { given: settings.scheduling ?? {}, path: ["scheduling"] };
}

export function componentScheduling(settings: InstallSettings, component: Component, cluster: ICluster): PodScheduling {
  const pod = podSchedulingOf(schedulingOf(settings, component).given, cluster);
  // Neither the chart's Job nor an issuer's pod template takes spread constraints.
  return component === "startupapicheck" || component === "solver"
    ? { ...pod, topologySpreadConstraints: undefined }
    : pod;
}
