// Turns a release's raw scheduling values into `scheduling`, where the chart then gets the very same.
import { isDeepStrictEqual } from "node:util";
import { CHART_COMPONENTS, type ChartComponent, valuesPath } from "../../cert-manager/components";
import { valueAt } from "../../core/key-paths";
import type { ICluster } from "../../kubernetes/cluster/cluster";
import { SCHEDULING_VALUES } from "../../kubernetes/helm/pod-values";
import { type NodeGroup, OS_LABEL } from "../../kubernetes/scheduling/model";
import { podSchedulingOf } from "../../kubernetes/scheduling/pod-scheduling";
import { scheduling } from "../../kubernetes/scheduling/schema";
import { type Fields, isEmpty, pruned } from "./draft";

const withDefaultSelector = (pod: Fields): unknown =>
  JSON.parse(
    JSON.stringify(pruned({ ...pod, nodeSelector: { [OS_LABEL]: "linux", ...(pod.nodeSelector as object) } })),
  );

/** The shortest `scheduling` that gives these values. The order of tolerations counts, since another would restart the pods. */
function schedulingFor(raw: Fields, nodeGroups: readonly NodeGroup[] | undefined): Fields | undefined {
  const { [OS_LABEL]: os = "linux", ...selector } = (raw.nodeSelector ?? {}) as Fields;
  const { tolerations, affinity, topologySpreadConstraints } = raw;
  const rest = { affinity, topologySpreadConstraints };
  const candidates = [
    ...(nodeGroups ?? []).filter((group) => !isEmpty(group.selector)).map(({ name }) => ({ nodePool: name, ...rest })),
    { nodeSelector: selector, tolerations, ...rest },
  ].map((each) => pruned(each) ?? {});
  return candidates.find((candidate) => {
    if (os !== "linux" || !scheduling.safeParse(candidate).success) return false;
    const given = podSchedulingOf(candidate, { nodeGroups } as ICluster);
    return isDeepStrictEqual(withDefaultSelector({ ...given }), withDefaultSelector(raw));
  });
}

/** Moves what it can out of `values`, and returns the keys of `certManager` that say the same. */
export function liftScheduling(values: Fields, nodeGroups: readonly NodeGroup[] | undefined): Fields {
  const holderOf = (component: ChartComponent): Fields => (valueAt(values, valuesPath(component)) ?? {}) as Fields;
  const lifted = CHART_COMPONENTS.map((component) => {
    const holder = holderOf(component);
    const raw = pruned(Object.fromEntries(SCHEDULING_VALUES.map((key) => [key, holder[key]])));
    const chosen = raw && schedulingFor(raw, nodeGroups);
    if (chosen) for (const key of SCHEDULING_VALUES) Reflect.deleteProperty(holder, key);
    if (component !== "controller" && isEmpty(holder)) Reflect.deleteProperty(values, component);
    return [component, chosen] as const;
  });
  const [first, ...others] = lifted
    .filter(([component]) => holderOf(component).enabled !== false)
    .map(([, chosen]) => chosen);
  if (first && others.every((other) => isDeepStrictEqual(other, first))) return { scheduling: first };
  return Object.fromEntries(
    lifted.flatMap(([component, chosen]) => (chosen && !isEmpty(chosen) ? [[component, { scheduling: chosen }]] : [])),
  );
}
