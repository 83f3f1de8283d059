// Seeded pairs of node pools and pods. Each pool has a fixed size and one zone, so that the proof knows every fact.
import fc from "fast-check";
import { ARM_TAINT, GPU_RESOURCE, GPU_TAINT } from "../lib/google/catalog/node-facts";
import type { GpuOptions, NodePoolOptions } from "../lib/google/props";
import type { NodeSelectorRequirement, Taint, Toleration, TopologySpreadConstraint } from "../lib/kubernetes/props";
import { HOSTNAME_LABEL, type Workload, ZONE_LABEL } from "../lib/kubernetes/scheduling/model";

export interface Pair {
  readonly pools: readonly NodePoolOptions[];
  /** The first has the pair's name. */
  readonly workloads: readonly Workload[];
}

export const REGION = "europe-west1";
const MIB = 2 ** 20;
const ZONES = ["b", "c", "d"].map((zone) => `${REGION}-${zone}`);
const LABEL_VALUES: Readonly<Record<string, string[]>> = {
  role: ["web", "platform", ""],
  tier: ["1", "5", "x"],
  [ZONE_LABEL]: ZONES,
  "kubernetes.io/arch": ["amd64", "arm64"],
  "cloud.google.com/gke-spot": ["true"],
  "cloud.google.com/machine-family": ["e2", "n1"],
};
const TAINTS: Taint[] = [
  { key: "dedicated", value: "platform", effect: "NoSchedule" },
  { key: "dedicated", value: "web", effect: "NoExecute" },
  { key: "calm", effect: "PreferNoSchedule" },
  { key: "bare", effect: "NoSchedule" },
];

const oneOf = <T>(values: readonly T[]): fc.Arbitrary<T> => fc.constantFrom(...values);
const sometimes = <T>(arbitrary: fc.Arbitrary<T>, percent: number): fc.Arbitrary<T | undefined> =>
  fc.oneof({ arbitrary, weight: percent }, { arbitrary: fc.constant(undefined), weight: 100 - percent });
const valueOf = (key: string): fc.Arbitrary<string> => oneOf(LABEL_VALUES[key] ?? []);
const labelKey = oneOf(Object.keys(LABEL_VALUES));

const pool = fc
  .record({
    machineType: oneOf([
      "e2-medium",
      "e2-standard-2",
      "e2-standard-4",
      "n1-standard-4",
      "t2a-standard-2",
      "g2-standard-4",
    ]),
    nodes: fc.integer({ min: 1, max: 3 }),
    zone: oneOf(ZONES),
    spot: fc.boolean(),
    maxPodsPerNode: oneOf([8, 110]),
    labels: fc.record({ role: valueOf("role"), tier: valueOf("tier") }, { requiredKeys: [] }),
    taints: sometimes(fc.subarray(TAINTS, { maxLength: 2 }), 50),
  })
  .map(({ nodes, zone, ...rest }) => ({ ...rest, minNodes: nodes, maxNodes: nodes, zones: [zone] }));

const toleration = fc
  .tuple(oneOf([...TAINTS, ARM_TAINT, GPU_TAINT]), oneOf(["exact", "key", "any effect", "other value", "all"]))
  .map<Toleration>(([taint, how]) => {
    if (how === "key") return { key: taint.key, operator: "Exists", effect: taint.effect };
    if (how === "all") return { operator: "Exists", effect: taint.effect };
    return {
      ...taint,
      ...(how === "any effect" && { effect: undefined }),
      ...(how === "other value" && { value: "other" }),
    };
  });

const requirement = fc.oneof(
  labelKey.chain((key) =>
    fc.record({
      key: fc.constant(key),
      operator: oneOf(["In", "NotIn"]),
      values: fc.uniqueArray(valueOf(key), { minLength: 1 }),
    }),
  ),
  fc.record({ key: labelKey, operator: oneOf(["Exists", "DoesNotExist"]) }),
  fc.record({ key: fc.constant("tier"), operator: oneOf(["Gt", "Lt"]), values: oneOf([["1"], ["3"]]) }),
) as fc.Arbitrary<NodeSelectorRequirement>;

const topologyKey = oneOf([HOSTNAME_LABEL, ZONE_LABEL, "role"]);
const policy = oneOf(["Honor", "Ignore", undefined] as const);

const pods = fc.record({
  replicas: oneOf([1, 1, 2, 3, 4, 9]),
  cpu: oneOf([0.1, 0.1, 0.47, 0.94, 0.965, 1.93, 1.931]),
  memory: oneOf([64, 64, 1500, 2972, 6248, 6249]),
  selector: sometimes(
    labelKey.chain((key) => valueOf(key).map((value) => ({ [key]: value }))),
    30,
  ),
  tolerations: fc.array(toleration, { maxLength: 4 }),
  terms: sometimes(
    fc.array(fc.record({ matchExpressions: fc.array(requirement, { minLength: 1, maxLength: 2 }) }), {
      minLength: 1,
      maxLength: 2,
    }),
    30,
  ),
  apart: sometimes(topologyKey, 30),
  spread: sometimes(
    fc.record({
      topologyKey,
      maxSkew: oneOf([1, 1, 2]),
      minDomains: sometimes(oneOf([2, 3]), 25),
      nodeAffinityPolicy: policy,
      nodeTaintsPolicy: policy,
    }),
    35,
  ),
  selectsItself: oneOf([true, true, true, true, false]),
});

export function generatePairs(count: number, seed: number): Pair[] {
  const samples = fc.sample(fc.tuple(fc.array(pool, { minLength: 1, maxLength: 4 }), pods), {
    numRuns: count,
    seed,
    unbiased: true,
  });
  return samples.map(
    ([pools, { replicas, cpu, memory, selector, tolerations, terms, apart, spread, selectsItself }], index) => {
      const name = `pair-${index}`;
      const labelSelector = { matchLabels: { app: selectsItself ? name : "another" } };
      // With anti-affinity and spread on unrelated keys, the scheduler's own verdict depends on its order of placing.
      const apartBy = apart && spread && apart !== HOSTNAME_LABEL ? spread.topologyKey : apart;
      const constraint =
        spread && ({ ...spread, whenUnsatisfiable: "DoNotSchedule", labelSelector } satisfies TopologySpreadConstraint);
      const workload: Workload = {
        name,
        namespace: "default",
        labels: { app: name },
        replicas,
        requests: { cpu, memory: memory * MIB },
        nodeSelector: selector,
        tolerations,
        affinity: {
          nodeAffinity: terms && { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: terms } },
          podAntiAffinity: {
            requiredDuringSchedulingIgnoredDuringExecution: apartBy ? [{ topologyKey: apartBy, labelSelector }] : [],
          },
        },
        topologySpreadConstraints: constraint ? [constraint] : [],
      };
      return { pools, workloads: [workload] };
    },
  );
}

const crowdMember = fc.record({
  replicas: oneOf([1, 2, 3, 5, 9]),
  cpu: oneOf([0.01, 0.01, 0.47, 0.94]),
  gpus: oneOf([0, 0, 0, 0, 0, 1]),
  role: sometimes(oneOf(["web", "platform"]), 15),
  repelsAll: oneOf([true, false, false]),
});

/** Pools with several workloads, which compete for CPUs, GPUs, pod slots and nodes to themselves. */
export function generateCrowds(count: number, seed: number): Pair[] {
  const crowd = fc.tuple(
    fc.array(pool, { minLength: 1, maxLength: 3 }),
    fc.array(crowdMember, { minLength: 2, maxLength: 5 }),
  );
  return fc.sample(crowd, { numRuns: count, seed, unbiased: true }).map(([pools, members], index) => {
    const name = `pair-${index}`;
    const apart = [{ topologyKey: HOSTNAME_LABEL, labelSelector: { matchLabels: { crowd: name } } }];
    const workloads = members.map<Workload>(({ replicas, cpu, gpus, role, repelsAll }, member) => ({
      name: member === 0 ? name : `${name}-and-${member}`,
      namespace: "default",
      labels: { crowd: repelsAll ? name : "none" },
      replicas: repelsAll || gpus > 0 ? Math.min(replicas, 2) : replicas,
      requests: { cpu, ...(gpus > 0 && { [GPU_RESOURCE]: gpus }) },
      nodeSelector: role === undefined ? undefined : { role },
      tolerations: [{ operator: "Exists" }],
      affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: repelsAll ? apart : [] } },
    }));
    // The proof does not know how many GPUs come with a machine type, so the pool must say.
    const gpuOf = (machineType: string): GpuOptions | undefined =>
      machineType.startsWith("g2") ? { type: "nvidia-l4" } : undefined;
    return { pools: pools.map((each) => ({ ...each, gpu: gpuOf(each.machineType) })), workloads };
  });
}
