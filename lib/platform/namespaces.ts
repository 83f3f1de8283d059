// The `namespaces` of a stack, with the one that cert-manager runs in.
import { Construct } from "constructs";
import { namespaceOptionsFor } from "../cert-manager/cert-manager";
import { certManagerOptions } from "../cert-manager/install/schema";
import { Namespace } from "../cert-manager/namespace";
import type { CertManagerSettings } from "../cert-manager/props";
import { finding } from "../core/findings/findings";
import { quote } from "../core/findings/wording";
import { withDefaults } from "../core/schema/defaults";
import { checkProps } from "../core/schema/shape";
import { childOf } from "../core/terraform/dependencies";
import { idFor } from "../core/terraform/names";
import { isToken } from "../core/terraform/tokens";
import { addSecrets, type Secret } from "../google/secret/secret";
import { UnmanagedNamespace } from "../kubernetes/namespace/guards";
import { isBuiltInNamespace } from "../kubernetes/namespace/rules";
import { namespaceOptions } from "../kubernetes/namespace/schema";
import { assumeNamespace } from "../kubernetes/namespace/target-namespace";
import type { NamespaceOptions } from "../kubernetes/props";
import type { PlatformStackProps } from "./props";
import { entriesOf, type Sections } from "./sections";

const EXISTING_ADVICE = "this_stack_created_the_namespace_so_to_keep_it_write_existing_false";

const hasOnlySecrets = ({ secrets, ...rest }: NamespaceOptions): boolean =>
  secrets !== undefined && Object.keys(rest).length === 0;

function useExisting(
  sections: Sections,
  scope: Construct,
  name: string,
  { secrets, ...rest }: NamespaceOptions,
): Record<string, Secret> {
  const { cluster } = sections;
  const path = ["namespaces", name];
  const standIn = sections.from(
    path,
    new UnmanagedNamespace(scope, idFor(name), cluster.access.kubernetes, EXISTING_ADVICE),
  );
  checkProps(standIn, namespaceOptions, { secrets, ...rest });
  assumeNamespace(cluster, name);
  for (const key of Object.keys(rest)) {
    const message = `\`${key}\` is for a namespace that the stack creates. Remove it, or \`existing\`.`;
    sections.report(finding("conflicting-settings", [...path, key], message));
  }
  if (cluster.traits.startsEmpty && !isBuiltInNamespace(name)) {
    sections.report(
      finding(
        "wrong-namespace",
        path,
        `The new cluster will have no namespace ${quote(name)}. Write \`existing: false\`.`,
      ),
    );
  }
  return addSecrets(standIn, { namespace: name, cluster }, secrets);
}

export function addNamespaces(sections: Sections, props: PlatformStackProps): Map<string, Namespace> {
  const { cluster } = sections;
  const { certManager = {} } = props;
  const { installer, namespace: home } = withDefaults<CertManagerSettings>(certManagerOptions, certManager);
  const entries = new Map(entriesOf(props.namespaces));
  if (installer === "helm") entries.set(home, { ...namespaceOptionsFor(certManager), ...entries.get(home) });

  const scope = new Construct(sections.stack, "namespaces");
  const namespaces = new Map<string, Namespace>();
  for (const [name, { existing: given, ...options }] of entries) {
    const path = ["namespaces", name];
    const isOurs = name === home && installer === "helm";
    if (given && isOurs) {
      const message = "The stack creates the namespace of the cert-manager that it installs. Remove `existing`.";
      sections.report(finding("conflicting-settings", [...path, "existing"], message));
    }
    const existing = !isOurs && (given ?? (name === home && hasOnlySecrets(options)));
    if (!existing) {
      namespaces.set(name, sections.from(path, new Namespace(scope, idFor(name), { ...options, cluster, name })));
    }
    const secrets = namespaces.get(name)?.secrets ?? useExisting(sections, scope, name, options);
    for (const [key, secret] of Object.entries(secrets)) sections.from([...path, "secrets", key], secret);
  }

  const users = [props.certificates, props.issuers, props.gateways, props.charts].flatMap((each) =>
    Object.values<{ namespace?: string }>(each ?? {}),
  );
  for (const name of new Set(users.map(({ namespace = home }) => namespace))) {
    if (entries.has(name) || isToken(name) || isBuiltInNamespace(name)) continue;
    new UnmanagedNamespace(scope, idFor(name), cluster.access.kubernetes);
  }
  if (users.length > 0 && !entries.has(home)) {
    childOf(scope, idFor(home), (id) => new UnmanagedNamespace(scope, id, cluster.access.kubernetes));
  }
  return namespaces;
}
