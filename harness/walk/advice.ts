// Does what a stopped plan says, as a person who has read only that would.
import { parse } from "yaml";
import { overlap, valueAt } from "../../lib/core/key-paths";
import { type Config, pathOf, withValue } from "./configs";
import type { Edit } from "./editor";

export type Advice =
  /** Take back the edits of these keys. */
  | { readonly undo: readonly Edit[] }
  /** Write this too. */
  | { readonly add: Edit["writes"] }
  /** Deploy this config first. */
  | { readonly first: Config };

export interface Stop {
  /** Terraform's errors, on one line. */
  readonly errors: string;
  readonly deployed: Config;
  readonly wanted: Config;
  readonly edits: readonly Edit[];
}

type Reader = (name: string, stop: Stop) => Advice;

const touching =
  (...places: string[]): Reader =>
  (name, { edits }) => ({
    undo: edits.filter(({ writes }) =>
      writes.some(([path]) => (places.length > 0 ? places : [name]).some((place) => overlap(path, pathOf(place)))),
    ),
  });

const lifting =
  (section: string): Reader =>
  (name, { deployed }) => ({ first: withValue(deployed, [section, name, "deletionProtection"], false) });

const underAnotherName: Reader = (inCluster, { deployed, wanted }) => {
  const keys = Object.keys(wanted.issuers as Config);
  const name = keys.find((key) => valueAt(wanted, ["issuers", key, "name"]) === inCluster) ?? inCluster;
  const issuers = Object.keys({ ...(wanted.issuers as Config), ...(deployed.issuers as Config) });
  const successor = `${name}-${issuers.length}`;
  const certificates = Object.keys(wanted.certificates ?? {})
    .map((each) => ["certificates", each, "issuer"])
    .filter((path) => valueAt(wanted, path) === name);
  return {
    add: [
      [["issuers", name], valueAt(deployed, ["issuers", name])],
      [["issuers", successor], withValue(valueAt(wanted, ["issuers", name]), ["name"], undefined)],
      ...certificates.map((path) => [path, successor] as const),
    ],
  };
};

const writing: Reader = (line) => {
  const [[key, value] = []] = Object.entries(parse(line) as Config);
  return { add: [[pathOf(key ?? ""), value]] };
};

/** The samples' overrides are flags, and a new cluster has them off. */
const keepingOverride: Reader = (name) => ({ add: [[["cluster", "overrides", ...name.split("-")], false]] });

/** By the words of the advice. The first group is the name that it is about. */
const READERS: readonly (readonly [RegExp, Reader])[] = [
  [
    /to_delete_a_namespace_first_deploy_it_with_deletionProtection_false_namespaces_(.+?)_[0-9A-F]{8}/,
    lifting("namespaces"),
  ],
  [
    /to_drop_or_rename_a_private_CA_first_deploy_it_with_deletionProtection_false_cert-manager_issuer-(.+?)_[0-9A-F]{8}/,
    lifting("issuers"),
  ],
  [/This state (?:built the|deployed to an existing) cluster.*?Change the config back/, touching("existingCluster")],
  [/Change existingCluster back/, touching("existingCluster.gke", "existingCluster.kubeconfig")],
  [
    /Changing cluster.controlPlane.keys.serviceAccountSigning from .*?Change it back/,
    touching("cluster.controlPlane.keys.serviceAccountSigning", "cluster.controlPlane.keys.serviceAccountVerification"),
  ],
  [/Changing name from .*?Change it back/, touching("name", "cluster.name")],
  [/Removing [\w.]+ would not undo it. Write `([\w.]+: [-\w]+)`/, writing],
  [
    /Deploy without cluster.fleet first/,
    (_, { deployed }) => ({ first: withValue(deployed, ["cluster", "fleet"], undefined) }),
  ],
  [
    /to_release_a_NAT_address_first_deploy_it_with_network_deletionProtection_false/,
    (_, { deployed }) => ({ first: withValue(deployed, ["network", "deletionProtection"], false) }),
  ],
  [/GKE_would_keep_a_removed_override_\w+?_cluster_override-([-\w]+?)_[0-9A-F]{8}/, keepingOverride],
  [/Changing (?:the start of )?([\w.]+) from .*?Change it back/, touching()],
  [/network.ranges.nodes has shrunk/, touching("network.ranges.nodes", "network.existing.network")],
  [/The range of the proxies cannot change/, touching("network.ranges.proxies")],
  [/cert-manager is installed in the namespace .*?It cannot move/, touching("certManager.namespace")],
  [/This gateway has the class .*?Change the class back/, touching("gateways.edge.class")],
  [/to_release_the_address_of_a_gateway_\w+?_false_gateways_(.+?)_[0-9A-F]{8}/, lifting("gateways")],
  [
    /this_stack_created_the_namespace_so_to_keep_it_write_existing_false_namespaces_(.+?)_[0-9A-F]{8}/,
    (name) => ({ add: [[["namespaces", name, "existing"], false]] }),
  ],
  [/keeps its key, which is .*?Change the key back/, touching("certificates.api.privateKey")],
  [/Removing diskType from the pool .*?Write the type that you want/, touching("nodePools.extra.diskType")],
  [/Keep one such pool/, touching("nodePools")],
  [/Write `general: {}` under `nodePools` too/, () => ({ add: [[["nodePools", "general"], {}]] })],
  [/or `gatewayApi: false` to turn it off/, () => ({ add: [[["cluster", "gatewayApi"], false]] })],
  [
    /to_keep_a_namespace_that_issuers_or_certificates_use_write_it_under_namespaces_namespaces_(.+?)_[0-9A-F]{8}/,
    (name) => ({ add: [[["namespaces", name], {}]] }),
  ],
  [/The certificates of the issuer (\S+) are signed by .*?add the new one under another name/, underAnotherName],
];

/** Every edit to take back, or else the first advice. Nothing if the errors hold none. */
export function adviceFor(stop: Stop): Advice | undefined {
  const all = READERS.flatMap(([pattern, read]) =>
    [...stop.errors.matchAll(new RegExp(pattern, "g"))].map(([, name = ""]) => read(name, stop)),
  );
  const undo = all.flatMap((advice) => ("undo" in advice ? advice.undo : []));
  return undo.length > 0 ? { undo } : all.find((advice) => !("undo" in advice));
}
