// What only a rendered chart and a real CRD can show: pods that ignore their scheduling, and fields that are dropped.
import { listOf } from "../../core/findings/wording";
import { valueAt } from "../../core/key-paths";
import { needsInternet } from "../../kubernetes/helm/image-rules";
import { CHART_NOTE, type ChartNote, OBJECTS_NOTE } from "../../kubernetes/helm/notes";
import type { Toleration } from "../../kubernetes/props";
import { OS_LABEL, type PodScheduling } from "../../kubernetes/scheduling/model";
import { helmRecord, objectsIn } from "../kube-api/helm-record";
import type { KubernetesObject, V1Pod, V1PodSpec } from "../kube-api/types";
import type { SimulatedCluster } from "./cluster/simulated-cluster";
import type { AdoptedStack, Sandbox } from "./sandbox";
import { noteOf } from "./terraform/output";

interface Manifest extends KubernetesObject {
  readonly spec?: V1PodSpec & { template?: V1Pod; jobTemplate?: Manifest };
}

/** What Helm has installed, from its own record. Nothing if the release is not in this cluster. */
async function manifestsOf(
  { client }: SimulatedCluster,
  namespace: string,
  name: string,
): Promise<Manifest[] | undefined> {
  const record = await helmRecord(client, namespace, name);
  const hooks = (record?.hooks ?? []).filter(({ events }) => !events.includes("test"));
  return record && [record, ...hooks].flatMap(({ manifest }) => objectsIn<Manifest>(manifest));
}

function podOf(object: Manifest): V1Pod | undefined {
  if (object.kind === "Pod") return object as V1Pod;
  const template = (object.spec?.jobTemplate ?? object).spec?.template;
  return template?.spec?.containers ? template : undefined;
}

function lackedBy(pod: V1PodSpec, wanted: PodScheduling): string[] {
  const { nodeSelector = {}, tolerations = [], affinity = {}, topologySpreadConstraints = [] } = wanted;
  const tolerates = ({ key, value = "", effect }: Toleration): boolean =>
    (pod.tolerations ?? []).some(
      (has) =>
        (has.operator === "Exists" ? (has.key ?? key) === key : has.key === key && (has.value ?? "") === value) &&
        (has.effect || effect) === effect,
    );
  const spreads = (pod.topologySpreadConstraints ?? []).map(({ topologyKey }) => topologyKey);
  return [
    // The selector on the operating system is ours, and the user has not asked for it.
    ...Object.entries(nodeSelector).flatMap(([key, value]) =>
      key === OS_LABEL || pod.nodeSelector?.[key] === value ? [] : `the selector ${key}=${value}`,
    ),
    ...tolerations.filter((each) => !tolerates(each)).map(({ key }) => `the toleration of ${key ?? "every taint"}`),
    ...Object.keys(affinity)
      .filter((kind) => !valueAt(pod.affinity, [kind]))
      .map((kind) => `its ${kind}`),
    ...topologySpreadConstraints
      .filter(({ topologyKey }) => !spreads.includes(topologyKey))
      .map(({ topologyKey }) => `the spread over ${topologyKey}`),
  ];
}

function* podFaults(
  chart: string,
  manifests: readonly Manifest[],
  note: ChartNote,
  { kubelets }: SimulatedCluster,
): Iterable<string> {
  for (const object of manifests) {
    const { spec, metadata } = podOf(object) ?? {};
    if (!spec) continue;
    const name = object.metadata?.name ?? "";
    const isOfIt = (pod: V1Pod): boolean =>
      `${pod.metadata?.name}-`.startsWith(`${name}-`) &&
      Object.entries(metadata?.labels ?? {}).every(([key, value]) => pod.metadata?.labels?.[key] === value);
    const pod = [...kubelets.started.values(), ...kubelets.refused.values()].findLast(isOfIt)?.metadata;
    const who = `${pod ? `The pod ${pod.namespace}/${pod.name}` : "Each pod"} of the ${object.kind} ${name}, in the chart ${chart},`;
    // A DaemonSet is meant for every node.
    const lacked = note.scheduling && object.kind !== "DaemonSet" ? lackedBy(spec, note.scheduling) : [];
    if (lacked.length > 0) {
      yield `${who} ignores \`scheduling\`: it lacks ${listOf(lacked)}. Add the place where the chart takes them to \`schedulingAt\`.`;
    }
    const images = [...(spec.initContainers ?? []), ...spec.containers].map(({ image = "" }) => image);
    for (const image of note.internet === false ? images.filter(needsInternet) : []) {
      yield `${who} runs ${image}, which nodes with \`egress: none\` cannot pull. Name a copy in a mirror under \`values\`.`;
    }
  }
}

/** The API server decodes an object before it sees that it exists, so a strict dry run names each unknown field. */
async function droppedFields(
  sandbox: Sandbox,
  entry: string,
  manifests: readonly Manifest[],
  cluster: SimulatedCluster,
): Promise<string[]> {
  const files = manifests.map((object, index) => sandbox.workspace.write(`dry-run/${index}.json`, object));
  const args = ["create", "--dry-run=server", "--validate=strict", ...files.map((file) => `--filename=${file}`)];
  const { stderr } = await sandbox.startTool("kubectl", args, cluster).done;
  return [...stderr.matchAll(/dry-run\/(\d+)\.json.*strict decoding error: (.*)/g)].map(([, index, fields]) => {
    const { kind, metadata } = manifests[Number(index)] as Manifest;
    return `The cluster drops part of the ${kind} ${metadata?.name}, in the objects ${entry}: ${fields}. Correct that, or remove it.`;
  });
}

/** For stacks that have just been deployed. */
export async function releaseFaults(sandbox: Sandbox, stacks: readonly AdoptedStack[]): Promise<string[]> {
  const faults: string[] = [];
  for (const { config, stateFile } of stacks) {
    for (const { type, name: id, instances } of sandbox.states.resourcesIn(stateFile)) {
      const block = (type === "helm_release" && config.resource?.helm_release?.[id]) || {};
      const [chart, objects] = [noteOf<ChartNote>(block, CHART_NOTE), noteOf<string>(block, OBJECTS_NOTE)];
      const { name = "", namespace = "" } = (instances[0]?.attributes ?? {}) as Record<string, string>;
      for (const cluster of (chart ?? objects) ? sandbox.clusters : []) {
        const manifests = await manifestsOf(cluster, namespace, name);
        if (manifests && chart) faults.push(...podFaults(name, manifests, chart, cluster));
        if (manifests?.length && objects) faults.push(...(await droppedFields(sandbox, objects, manifests, cluster)));
      }
    }
  }
  return faults;
}
