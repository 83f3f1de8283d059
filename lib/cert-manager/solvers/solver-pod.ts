// The pod that answers an HTTP-01 challenge. The chart's values do not reach it, so each issuer carries its template.
import { known } from "../../core/findings/view";
import { mergeMaps } from "../../core/terraform/text";
import { isToken, mapValues } from "../../core/terraform/tokens";
import type { ICluster } from "../../kubernetes/cluster/cluster";
import { podIn } from "../../kubernetes/helm/pod-values";
import { pullSecretNames } from "../../kubernetes/helm/pull-secrets";
import type { Resources } from "../../kubernetes/props";
import { parseQuantity } from "../../kubernetes/quantity";
import type { PodScheduling } from "../../kubernetes/scheduling/model";
import { type DeclaredWorkload, requestsOf } from "../../kubernetes/scheduling/workload";
import { SOLVER_POD } from "../components";
import { defaultResources } from "../install/resources";
import { componentScheduling, schedulingOf } from "../install/scheduling";
import type { InstallSettings } from "../install/settings";

/** What cert-manager gives a solver pod unless the issuer says otherwise. */
const SOLVER_RESOURCES = { requests: { cpu: "10m", memory: "64Mi" }, limits: { cpu: "100m", memory: "64Mi" } };

export function solverPullSecrets({ values, imagePullSecrets }: InstallSettings): { name: string }[] {
  return known(values?.global?.imagePullSecrets) ?? pullSecretNames(imagePullSecrets) ?? [];
}

/** A request above cert-manager's own limit would make the pod invalid, so the limit follows it. */
function limitsFor({ requests, limits }: Resources): Resources["limits"] {
  const raised = Object.entries(SOLVER_RESOURCES.limits).flatMap(([name, builtIn]) => {
    const request = known(requests)?.[name];
    return request !== undefined && (parseQuantity(request) ?? 0) > (parseQuantity(builtIn) ?? 0)
      ? [[name, request] as const]
      : [];
  });
  return raised.length === 0 || isToken(limits) ? limits : { ...Object.fromEntries(raised), ...limits };
}

export type SolverPod = PodScheduling & { readonly resources?: Resources };

/** A solver's own `template` goes over what all solvers get, as cert-manager puts it over its defaults. */
export function solverPod(settings: InstallSettings, cluster: ICluster, template: SolverPod = {}): SolverPod {
  const shared = componentScheduling(settings, "solver", cluster);
  const tolerations = [shared.tolerations, template.tolerations].flatMap((list) => (list ? [list] : []));
  const pod = {
    ...shared,
    ...template,
    nodeSelector: mergeMaps(shared.nodeSelector ?? {}, template.nodeSelector ?? {}),
    tolerations: tolerations.some(isToken) ? tolerations.at(-1) : tolerations.flat(),
  };
  const resources = template.resources ?? settings.solver?.resources ?? defaultResources("solver", pod, cluster);
  // The CRD takes a quantity as text or as a whole number, so a bare 0.1 would be refused.
  const asText = (list: Resources["limits"]): Resources["limits"] =>
    known(list) ? mapValues(list ?? {}, String) : list;
  return {
    ...pod,
    resources: resources && { requests: asText(resources.requests), limits: asText(limitsFor(resources)) },
  };
}

export function solverWorkload(settings: InstallSettings, cluster: ICluster, template?: SolverPod): DeclaredWorkload {
  const { resources: given, ...pod } = solverPod(settings, cluster, template);
  const resources = {
    requests: { ...SOLVER_RESOURCES.requests, ...known(given?.requests) },
    limits: { ...SOLVER_RESOURCES.limits, ...known(given?.limits) },
  };
  const seen = podIn(pod);
  // It runs beside its certificate, in a namespace that varies.
  const where = { namespace: "", scheduling: schedulingOf(settings, "solver"), opaque: !seen };
  return {
    ...seen,
    ...where,
    name: "solver",
    labels: SOLVER_POD.labels,
    replicas: 1,
    resources,
    requests: requestsOf(resources),
  };
}
