// The chart's pods, in the terms of the scheduling proof.
import { known } from "../../core/findings/view";
import { isToken } from "../../core/terraform/tokens";
import { podIn, type PodValues, SCHEDULING_VALUES } from "../../kubernetes/helm/pod-values";
import { withoutNulls } from "../../kubernetes/helm/values";
import { type DeclaredWorkload, requestsOf } from "../../kubernetes/scheduling/workload";
import { CHART_COMPONENTS, type ChartComponent, COMPONENT_LABEL, RELEASE_NAME, valuesPath } from "../components";
import { valuesOf } from "./chart-values";
import type { ChartValues, WorkloadValues } from "./raw-values";
import { schedulingOf } from "./scheduling";
import type { InstallSettings } from "./settings";

const PLACING_VALUES = [...SCHEDULING_VALUES, "resources", "replicaCount"];

export function podLabels(
  component: ChartComponent,
  nameOverride?: string | null,
  releaseName: string = RELEASE_NAME,
): Record<string, string> {
  const name = component === "controller" ? nameOverride || RELEASE_NAME : component;
  return {
    app: name,
    "app.kubernetes.io/name": name,
    "app.kubernetes.io/instance": releaseName,
    [COMPONENT_LABEL]: component,
  };
}

/** Whether an upgrade cannot start without one more pod. Kubernetes lets a quarter be away, rounded down. */
function surges({ strategy, replicaCount }: WorkloadValues): boolean {
  const isDefault = Object.keys(strategy ?? {}).length === 0;
  return isDefault && (known(replicaCount) ?? 1) < 4 && replicaCount !== 0;
}

/** Read from the merged values, so that raw values count. */
export function chartWorkloads(values: ChartValues, settings: InstallSettings, namespace: string): DeclaredWorkload[] {
  const installed = CHART_COMPONENTS.filter(
    (name) => name === "controller" || valuesOf(values, name).enabled !== false,
  );
  return installed.map((name) => {
    const own = valuesOf(values, name);
    const rawKey = PLACING_VALUES.find((key) => key in valuesOf(settings.values, name));
    const pod = [values, name === "controller" ? values : values[name]].some(isToken)
      ? undefined
      : podIn(own as PodValues);
    const resources = known(own.resources) ?? {};
    return {
      ...pod,
      name,
      namespace,
      opaque: !pod,
      labels: {
        ...podLabels(name, values.nameOverride, settings.releaseName),
        ...withoutNulls(values.global?.commonLabels),
        ...withoutNulls(own.podLabels),
      },
      replicas: known(own.replicaCount) ?? 1,
      resources,
      requests: requestsOf(resources),
      hostNetwork: own.hostNetwork === true,
      rollout: name === "startupapicheck" ? "hook" : surges(own) ? "surge" : undefined,
      scheduling: schedulingOf(settings, name),
      rawPath: rawKey && !settings[name]?.scheduling ? ["values", ...valuesPath(name), rawKey] : undefined,
    };
  });
}
