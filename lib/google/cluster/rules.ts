// The rules of a cluster that belong to no one setting.
import type { IConstruct } from "constructs";
import { finding, type Findings, type Path } from "../../core/findings/findings";
import { known, knownItems, type View } from "../../core/findings/view";
import { Registry } from "../../core/registry";
import { reservedNamespaceFindings } from "../../kubernetes/namespace/rules";
import type { NamespaceOptions } from "../../kubernetes/props";
import { nodeRequirements } from "../../kubernetes/scheduling/match";
import type { Workload } from "../../kubernetes/scheduling/model";
import { regionOf } from "../catalog/location";
import { GKE_POOL_LABEL, POOL_LABEL } from "../catalog/node-facts";
import { GOOGLE_PROVIDER_VERSION, guarantees, SOUND_MINOR, VERSION_OVERRIDE } from "./provider-version";

export function* keyRegionFindings(
  path: Path,
  ids: View<string | readonly string[] | undefined>,
  location: string,
): Findings {
  const region = known(location) && regionOf(location);
  for (const [, id] of knownItems(typeof ids === "string" ? [ids] : ids)) {
    const where = /\/locations\/([^/]+)\//.exec(id)?.[1];
    if (!region || !where || where === region) continue;
    const message = `${id} is in ${where}, and GKE needs it in the cluster's region. Use one in ${region}.`;
    yield finding("wrong-region", path, message);
  }
}

export function* providerFindings(constraint: string | undefined): Findings {
  if (constraint === undefined || guarantees(constraint, SOUND_MINOR)) return;
  const bugs =
    "Before 7.17 a pool is deleted with no regard for disruption budgets, 7.10 to 7.12 may plan to replace the cluster, and before 7.30 an encrypted cluster may never plan empty.";
  const remedy = `Write \`stack.addOverride("${VERSION_OVERRIDE}", "${GOOGLE_PROVIDER_VERSION}")\`.`;
  yield finding("provider-outdated", [], `The stack admits the google provider at ${constraint}. ${bugs} ${remedy}`);
}

/** A pool's GKE name is generated, so a selector on it matches by luck, and not for long. */
export function* poolNameFindings(workload: Workload, keys: readonly string[]): Findings {
  for (const { key, operator, values = [] } of nodeRequirements(workload)) {
    if (key !== GKE_POOL_LABEL || values.length === 0) continue;
    const why = `No node will have ${key}=${values[0]} for long: a pool's GKE name is generated, and changes.`;
    const remedy =
      operator === "In" && values.length === 1
        ? `Write \`nodePool: ${keys.find((each) => values.includes(each)) ?? keys[0]}\`.`
        : `Write \`key: ${POOL_LABEL}\` in its place, which holds the pool's key.`;
    yield finding("generated-pool-name", ["scheduling"], `${why} ${remedy}`);
  }
}

/** For a cluster that this stack builds. */
export function* newNamespaceFindings(name: string, { access }: View<NamespaceOptions>, hasGroups: boolean): Findings {
  if (/^(gke-managed-.+|gmp-(system|public))$/.test(name)) yield* reservedNamespaceFindings(name);
  for (const [role, subjects] of Object.entries({ ...access })) {
    for (const [index, subject] of hasGroups ? [] : knownItems(subjects)) {
      const domain = /^group:.+@(.+)$/.exec(subject)?.[1];
      if (!domain) continue;
      const remedy = `Write \`securityGroup: gke-security-groups@${domain}\` under \`cluster\`, and make the group a member of that one.`;
      yield finding("group-not-applied", ["access", role, index], `GKE would ignore ${subject}. ${remedy}`);
    }
  }
}

const builders = new Registry<IConstruct>();

/** A cluster's name is unique in its location, and a VPC's in its whole project. */
export function* nameClashFindings(cluster: IConstruct & { identity: string }, vpc: string | undefined): Findings {
  const ofCluster = builders.add(cluster.node.root, cluster.identity, cluster);
  const other = ofCluster ?? (vpc === undefined ? undefined : builders.add(cluster.node.root, vpc, cluster));
  if (!other) return;
  const what = ofCluster ? `the cluster ${cluster.identity}` : `the VPC ${vpc}`;
  yield finding(
    "duplicate-name",
    ["name"],
    `${other.node.path} builds ${what} too. Give one of them another name or project.`,
  );
}
