// cert-manager's pods, in the terms of the scheduling proof.
import type { Path } from "../core/findings";
import { hidesStructure, isToken, known, mapValues } from "../core/tokens";
import type { ICluster } from "../kubernetes/cluster";
import { SOLVER_POD } from "../kubernetes/namespace";
import { parseQuantity } from "../kubernetes/quantity";
import type { PodScheduling, Workload } from "../kubernetes/scheduling/model";
import type { Resources } from "../kubernetes/schema";
import { valuesOf } from "./chart-values";
import {
  CHART_COMPONENTS,
  type ChartComponent,
  type Component,
  COMPONENT_LABEL,
  RELEASE_NAME,
  valuesPath,
} from "./components";
import type { CertManagerSettings } from "./options";
import type { ChartValues } from "./raw-values";
import { defaultResources } from "./resources";
import { podSchedulingOf, schedulingOf } from "./scheduling";

const SCHEDULING_VALUES = [
  "nodeSelector",
  "tolerations",
  "affinity",
  "topologySpreadConstraints",
  "resources",
  "replicaCount",
];
/** What cert-manager gives a solver pod unless the issuer says otherwise. */
const SOLVER_RESOURCES = { requests: { cpu: "10m", memory: "64Mi" }, limits: { cpu: "100m", memory: "64Mi" } };

export interface ComponentWorkload extends Workload {
  readonly name: Component;
  readonly resources: Resources;
  /** Where its scheduling is written. */
  readonly path: Path;
  /** A token stands for part of its pod spec, so nothing can be proved. */
  readonly opaque?: boolean;
}

/** The requests in cores and bytes. A limit stands in for a missing request, as in Kubernetes. */
export function requestsOf({ requests, limits }: Resources): Record<string, number> {
  const amounts = Object.entries(mapValues({ ...known(limits), ...known(requests) }, parseQuantity));
  return Object.fromEntries(amounts.filter((entry): entry is [string, number] => entry[1] !== undefined));
}

export function podLabels(component: ChartComponent, nameOverride?: string | null): Record<string, string> {
  const name = component === "controller" ? nameOverride || RELEASE_NAME : component;
  return {
    app: name,
    "app.kubernetes.io/name": name,
    "app.kubernetes.io/instance": RELEASE_NAME,
    [COMPONENT_LABEL]: component,
  };
}

function withoutNulls(map: Readonly<Record<string, string | null>> | null | undefined): Record<string, string> {
  return Object.fromEntries(Object.entries(map ?? {}).filter((entry): entry is [string, string] => entry[1] !== null));
}

/** Read from the merged values, so that raw values count. */
export function chartWorkloads(
  values: ChartValues,
  settings: CertManagerSettings,
  namespace: string,
): ComponentWorkload[] {
  const installed = CHART_COMPONENTS.filter(
    (name) => name === "controller" || valuesOf(values, name).enabled !== false,
  );
  return installed.map((name): ComponentWorkload => {
    const own = valuesOf(values, name);
    const rawKey = SCHEDULING_VALUES.find((key): boolean => key in valuesOf(settings.values, name));
    const pod = {
      nodeSelector: withoutNulls(own.nodeSelector),
      tolerations: own.tolerations ?? undefined,
      affinity: own.affinity ?? undefined,
      topologySpreadConstraints: own.topologySpreadConstraints ?? undefined,
    };
    const whole = name === "controller" ? values : values[name];
    const opaque =
      [values, whole].some(isToken) || [own.nodeSelector, ...Object.values(pod)].some(isToken) || hidesStructure(pod);
    const resources = known(own.resources) ?? {};
    return {
      ...(opaque ? {} : pod),
      name,
      namespace,
      opaque,
      labels: {
        ...podLabels(name, values.nameOverride),
        ...withoutNulls(values.global?.commonLabels),
        ...withoutNulls(own.podLabels),
      },
      replicas: known(own.replicaCount) ?? 1,
      resources,
      requests: requestsOf(resources),
      hostNetwork: own.hostNetwork === true,
      path:
        rawKey && !settings[name]?.scheduling
          ? ["values", ...valuesPath(name), rawKey]
          : schedulingOf(settings, name).path,
    };
  });
}

/** What an issuer's pod template says of its solver pods. */
export function solverPod(settings: CertManagerSettings, cluster: ICluster): PodScheduling & { resources?: Resources } {
  const pod = podSchedulingOf(settings, "solver", cluster);
  const resources = settings.solver?.resources ?? defaultResources("solver", pod, cluster);
  // The CRD takes a quantity as text or as a whole number, so a bare 0.1 would be refused.
  const asText = (list: Resources["limits"]): Resources["limits"] =>
    known(list) ? mapValues(list ?? {}, String) : list;
  return { ...pod, resources: resources && { requests: asText(resources.requests), limits: asText(resources.limits) } };
}

export function solverWorkload(settings: CertManagerSettings, cluster: ICluster): ComponentWorkload {
  const { resources: given, ...pod } = solverPod(settings, cluster);
  const resources = {
    requests: { ...SOLVER_RESOURCES.requests, ...known(given?.requests) },
    limits: { ...SOLVER_RESOURCES.limits, ...known(given?.limits) },
  };
  const { path } = schedulingOf(settings, "solver");
  const requests = requestsOf(resources);
  // It runs beside its certificate, in a namespace that varies.
  return { ...pod, name: "solver", namespace: "", labels: SOLVER_POD.labels, replicas: 1, resources, requests, path };
}
