import { problem, type Problems } from "../core/findings";
import { known, knownItems } from "../core/tokens";
import { listOf } from "../core/wording";
import { enclosing, parseCidr } from "./cidr";
import type { ClusterOptions, ControlPlaneKeys } from "./cluster-options";
import { regionOf } from "./location";
import { GOOGLE_PROVIDER_VERSION, guarantees, SOUND_MINOR, VERSION_OVERRIDE } from "./provider-version";

const DOCUMENTATION_RANGES = ["192.0.2.0/24", "198.51.100.0/24", "203.0.113.0/24"];
const PRIVATE_RANGES = ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10"];
const OTHER_INTERNAL_RANGES = ["192.0.0.0/24", "192.88.99.0/24", "198.18.0.0/15", "240.0.0.0/4"];
const MOST_AUTHORIZED_NETWORKS = 100;
/** One such block a week gives the 48 hours in 92 days that GKE wants. It does not count shorter ones. */
const LEAST_WINDOW_HOURS = 4;
const OWN_KEYS = ["clusterCa", "etcdApiCa", "etcdPeerCa", "aggregationCa", "serviceAccountSigning"] as const;

function* endpointProblems({ endpoint = "dns", authorizedNetworks = [] }: ClusterOptions): Problems {
  const path = ["authorizedNetworks"];
  if (endpoint === "dns") {
    const message = "IAM guards the DNS endpoint, and addresses do not. Remove this, or write `endpoint: public`.";
    if (authorizedNetworks.length > 0) yield problem("no-effect", path, message);
    return;
  }
  if (authorizedNetworks.length === 0) {
    const why = `With \`endpoint: ${endpoint}\`, Terraform would be shut out once the cluster is built.`;
    const remedy = "Write `authorizedNetworks` with the range where it runs, or `endpoint: dns`.";
    yield problem("authorized-networks", ["endpoint"], `${why} ${remedy}`);
  } else if (new Set(authorizedNetworks).size > MOST_AUTHORIZED_NETWORKS) {
    yield problem("authorized-networks", path, `GKE takes at most ${MOST_AUTHORIZED_NETWORKS}. Merge some ranges.`);
  }
  let internal = 0;
  for (const [index, text] of knownItems(authorizedNetworks)) {
    const range = parseCidr(text);
    if (!range) continue;
    if (enclosing(range, DOCUMENTATION_RANGES)) {
      const message = `${text} is an example range. Before a real deploy, write the one where Terraform runs.`;
      yield problem("authorized-networks-doubtful", [...path, index], message);
    } else if (enclosing(range, [...PRIVATE_RANGES, ...OTHER_INTERNAL_RANGES])) {
      internal++;
    } else if (endpoint === "private") {
      const message = `The private endpoint takes only internal ranges, and ${text} is public. Write \`endpoint: public\`, or an internal range.`;
      yield problem("authorized-networks", [...path, index], message);
    } else if (range.prefix === 0) {
      const message = `${text} opens the API server to the whole internet. Write the range where Terraform runs.`;
      yield problem("authorized-networks-doubtful", [...path, index], message);
    }
  }
  if (endpoint === "public" && internal > 0 && internal === authorizedNetworks.length) {
    const message =
      "No internal address reaches the public endpoint. Add the public address that Terraform calls from.";
    yield problem("authorized-networks-doubtful", path, message);
  }
}

function* keyProblems(keys: ControlPlaneKeys, location: string): Problems {
  const region = known(location) && regionOf(location);
  for (const [name, value] of Object.entries(keys)) {
    for (const [, id] of knownItems([value ?? []].flat())) {
      const where = /\/locations\/([^/]+)\//.exec(id)?.[1];
      if (!region || !where || where === region) continue;
      const message = `${id} is in ${where}, and GKE needs it in the cluster's region. Use one in ${region}.`;
      yield problem("wrong-region", ["controlPlane", "keys", name], message);
    }
  }
  const missing = OWN_KEYS.filter((name): boolean => keys[name] === undefined);
  if (missing.length > 0 && missing.length < OWN_KEYS.length) {
    const message = `Google documents these keys only as a whole set. Add ${listOf(missing)}.`;
    yield problem("own-keys", ["controlPlane", "keys"], message);
  }
}

/** For a cluster whose VPC the same stack builds. */
export function* newNetworkProblems({ endpoint }: ClusterOptions): Problems {
  if (endpoint !== "private") return;
  const why = "Nothing routes Terraform into a VPC that the same deploy creates, so a first deploy cannot finish.";
  const remedy = "Write `endpoint: dns` until the VPC is connected to yours, or use `network.existing`.";
  yield problem("private-endpoint-unrouted", ["endpoint"], `${why} ${remedy}`);
}

export function* providerProblems(constraint: string | undefined): Problems {
  if (constraint === undefined || guarantees(constraint, SOUND_MINOR)) return;
  const faults =
    "Before 7.17 a pool is deleted with no regard for disruption budgets, 7.10 to 7.12 may plan to replace the cluster, and before 7.30 an encrypted cluster may never plan empty.";
  const remedy = `Write \`stack.addOverride("${VERSION_OVERRIDE}", "${GOOGLE_PROVIDER_VERSION}")\`.`;
  yield problem("provider-outdated", [], `The stack admits the google provider at ${constraint}. ${faults} ${remedy}`);
}

export function* clusterProblems(options: ClusterOptions, location: string): Problems {
  yield* endpointProblems(options);
  yield* keyProblems(options.controlPlane?.keys ?? {}, location);
  const hours = known(options.maintenance?.hours);
  if (hours !== undefined && hours < LEAST_WINDOW_HOURS) {
    const why = `GKE needs 48 hours in 92 days, and does not count windows of ${hours} hours.`;
    yield problem(
      "maintenance-window",
      ["maintenance", "hours"],
      `${why} Write \`hours: ${LEAST_WINDOW_HOURS}\` or more.`,
    );
  }
}
