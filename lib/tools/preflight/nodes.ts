// Whether Google has the cluster's version and machines where they are asked for, and whether the quotas leave room.
import { minorOf } from "../../cert-manager/components";
import { listOf } from "../../core/findings/wording";
import { sum } from "../../core/sum";
import { asSet } from "../../core/terraform/tokens";
import { builtInGpus } from "../../google/catalog/gpus";
import { DEFAULT_ZONE_COUNT, isZone, regionOf } from "../../google/catalog/location";
import { machineOf } from "../../google/catalog/machine-types";
import { nodeCounts } from "../../google/cluster/capacity-rules";
import { nodeOf } from "../../google/cluster/demand";
import { GkeCluster } from "../../google/cluster/gke-cluster";
import type { NodePool } from "../../google/node-pool/node-pool";
import type { NodePoolSettings } from "../../google/props";
import { addressOf } from "./inventory";
import { type Fault, faultIf, found, type Question, type Survey } from "./question";

interface Quota {
  readonly metric: string;
  readonly limit: number;
  readonly usage?: number;
}

interface Scope {
  readonly quotas?: readonly Quota[];
  readonly zones?: readonly string[];
}

const regionIn = ({ google, project }: Survey, { location }: GkeCluster): Promise<Scope> =>
  found(
    google.get<Scope>("compute", `projects/${project}/regions/${regionOf(location)}`),
    `the region ${regionOf(location)}`,
  );

function versionQuestion(
  survey: Survey,
  { location, resource, settings: { version = "", releaseChannel } }: GkeCluster,
): Question {
  return {
    about: `the version ${version}`,
    path: ["cluster", "version"],
    async ask() {
      type Config = { channels?: { channel: string; validVersions?: string[] }[] };
      const config = await found(
        survey.google.get<Config>("container", `projects/${survey.project}/locations/${location}/serverConfig`),
        location,
      );
      const offered =
        config.channels?.find(({ channel }) => channel === releaseChannel.toUpperCase())?.validVersions ?? [];
      const isOffered = offered.some((each) => [".", "-"].some((next) => (each + next).startsWith(version + next)));
      const message = `The channel ${releaseChannel} has no ${version}. Write ${listOf(asSet(offered.map(minorOf)), "or")}, or remove \`version\`.`;
      // A running cluster may be past it.
      return faultIf(!isOffered && !(await survey.holds(addressOf(resource))), "not-offered", message);
    },
  };
}

/** Those that a pool is in, or else all that GKE may choose from. */
async function zonesOfPool(
  survey: Survey,
  cluster: GkeCluster,
  { settings }: NodePool,
): Promise<{ zones: readonly string[]; areChosen: boolean }> {
  const chosen = settings.zones ?? (isZone(cluster.location) ? [cluster.location] : undefined);
  if (chosen) return { zones: chosen, areChosen: true };
  const { zones = [] } = await regionIn(survey, cluster);
  return {
    zones: zones.map((link) => link.replace(/.*\//, "")).filter((zone) => /-[a-z]$/.test(zone)),
    areChosen: false,
  };
}

/** `place` is that of the thing in a zone, with ZONE for its name. */
function offerQuestion(survey: Survey, cluster: GkeCluster, pool: NodePool, key: string, place: string): Question {
  const name = place.replace(/.*\//, "");
  return {
    about: `where ${name} is offered`,
    path: ["nodePools", pool.key, key],
    async ask() {
      const { zones, areChosen } = await zonesOfPool(survey, cluster, pool);
      const answers = await Promise.all(zones.map((zone) => survey.google.get("compute", place.replace("ZONE", zone))));
      const [lacking, having] = [
        zones.filter((_, index) => !answers[index]),
        zones.filter((_, index) => answers[index]),
      ];
      const remedy =
        having.length > 0 ? `Write \`zones: [${having.join(", ")}]\` for the pool.` : "Choose another, or other zones.";
      // Of a region with more zones, GKE takes three, and does not say beforehand which.
      const code = !areChosen && having.length >= DEFAULT_ZONE_COUNT ? "may-not-be-offered" : "not-offered";
      return faultIf(
        lacking.length,
        code,
        `${listOf(lacking)} ${lacking.length > 1 ? "have" : "has"} no ${name}. ${remedy}`,
      );
    },
  };
}

/** What one node takes, by the metrics of Compute Engine's quotas. */
export function quotasOf(pool: NodePoolSettings, hasLimit: (metric: string) => boolean): Record<string, number> {
  const { cpus, gpus, ssdGb } = nodeOf(pool);
  const { family } = machineOf(pool.machineType);
  const gpu = (pool.gpu ?? builtInGpus(pool.machineType))?.type
    .replace("tesla-", "")
    .replaceAll("-", "_")
    .toUpperCase();
  // Spot nodes take the ordinary quota, until the project is given one for them.
  const ofSpot = (metric: string, otherwise: string): string =>
    pool.spot && hasLimit(`PREEMPTIBLE_${metric}`) ? `PREEMPTIBLE_${metric}` : otherwise;
  const cpuMetric = /^(n1|e2|f1|g1)$/.test(family) ? "CPUS" : `${family.toUpperCase()}_CPUS`;
  return {
    // A machine that comes with GPUs is counted by those alone.
    ...(!builtInGpus(pool.machineType) && { [ofSpot("CPUS", cpuMetric)]: cpus, CPUS_ALL_REGIONS: cpus }),
    ...(gpu && { [ofSpot(`${gpu}_GPUS`, `${gpu}_GPUS`)]: gpus, GPUS_ALL_REGIONS: gpus }),
    ...(ssdGb > 0 && { SSD_TOTAL_GB: ssdGb }),
    ...(pool.diskType === "pd-standard" && { DISKS_TOTAL_GB: pool.diskSizeGb }),
  };
}

async function quotaFaults(survey: Survey, cluster: GkeCluster): Promise<Fault[]> {
  const { google, project } = survey;
  const scopes = await Promise.all([
    regionIn(survey, cluster),
    found(google.get<Scope>("compute", `projects/${project}`), project),
  ]);
  const quotas = new Map(scopes.flatMap(({ quotas = [] }) => quotas.map((quota) => [quota.metric, quota] as const)));
  const pools = await Promise.all(
    cluster.nodePools.map(async ({ settings, resource }) => ({
      ...nodeCounts(settings, cluster.location),
      node: quotasOf(settings, (metric) => (quotas.get(metric)?.limit ?? 0) > 0),
      isHeld: await survey.holds(addressOf(resource)),
    })),
  );
  return asSet(pools.flatMap(({ node }) => Object.keys(node))).flatMap((metric): Fault[] => {
    const quota = quotas.get(metric);
    // Not every project has a limit over all regions. Newer families have their limits in another API.
    if (!quota) {
      return faultIf(
        !metric.endsWith("_ALL_REGIONS"),
        "unchecked",
        `Not checked: the quota ${metric}. Compute Engine does not list it.`,
      );
    }
    const { limit, usage = 0 } = quota;
    const taken = (nodes: (pool: (typeof pools)[number]) => number): number[] =>
      pools.map((pool) => (pool.node[metric] ?? 0) * nodes(pool));
    const start = sum(taken(({ atStart, isHeld }) => (isHeld ? 0 : atStart)));
    const peak = sum(taken(({ nodes }) => nodes)) + Math.max(...taken(({ surge }) => surge));
    const ofOthers = Math.max(0, usage - sum(taken(({ nodes, isHeld }) => (isHeld ? nodes : 0))));
    const remedy = "Ask Google for more, or write fewer or smaller nodes.";
    if (start > 0 && start > limit - usage) {
      return [
        [
          "quota-exceeded",
          `The new pools start with ${start} of ${metric}, and ${limit - usage} of ${limit} are free. ${remedy}`,
        ],
      ];
    }
    return faultIf(
      peak + ofOthers > limit,
      "quota-tight",
      `At their peak the pools take ${peak} of ${metric}, and can have ${limit - ofOthers}. ${remedy}`,
    );
  });
}

export function* nodeQuestions(survey: Survey): Iterable<Question> {
  const { cluster } = survey.stack;
  if (!(cluster instanceof GkeCluster)) return;
  if (cluster.settings.version) yield versionQuestion(survey, cluster);
  for (const pool of cluster.nodePools) {
    const { machineType, gpu, reservation = "any" } = pool.settings;
    const ask = (key: string, place: string, project = survey.project): Question =>
      offerQuestion(survey, cluster, pool, key, `projects/${project}/zones/ZONE/${place}`);
    yield ask("machineType", `machineTypes/${machineType}`);
    if (gpu) yield ask("gpu", `acceleratorTypes/${gpu.type}`);
    const [, project, name = ""] = /^(?:projects\/([^/]+)\/reservations\/)?([^/]+)/.exec(reservation) ?? [];
    if (!["any", "none"].includes(reservation)) yield ask("reservation", `reservations/${name}`, project);
  }
  if (cluster.nodePools.length > 0) {
    yield { about: "the quotas", path: ["nodePools"], ask: () => quotaFaults(survey, cluster) };
  }
}
