import { GoogleProvider } from "@cdktf/provider-google/lib/provider";
import { GcsBackend, LocalBackend, TerraformOutput, TerraformStack } from "cdktf";
import { Construct, type IConstruct } from "constructs";
import { CertManager, namespaceOptionsFor } from "../cert-manager/cert-manager";
import { Certificate } from "../cert-manager/certificates/certificate";
import { DEFAULT_NAMESPACE } from "../cert-manager/components";
import { certManagerOptions } from "../cert-manager/install/schema";
import type { Issuer } from "../cert-manager/issuers/issuer";
import { Namespace } from "../cert-manager/namespace";
import type { CertManagerSettings } from "../cert-manager/props";
import type { Acknowledgement } from "../core/findings/acknowledgements";
import { type Finding, finding, type Path } from "../core/findings/findings";
import { acknowledge, addRules } from "../core/findings/rules";
import { known } from "../core/findings/view";
import { quote, suggest } from "../core/findings/wording";
import { Registry } from "../core/registry";
import { withDefaults } from "../core/schema/defaults";
import { checkProps } from "../core/schema/shape";
import { Memory } from "../core/terraform/memory";
import { idFor } from "../core/terraform/names";
import { pathForTerraform } from "../core/terraform/paths";
import { isToken } from "../core/terraform/tokens";
import { ExistingGkeCluster } from "../google/cluster/existing-gke-cluster";
import { GkeCluster } from "../google/cluster/gke-cluster";
import { requireGoogleProvider } from "../google/cluster/provider-version";
import { clusterOptions } from "../google/cluster/schema";
import { mergeLabels } from "../google/schema";
import { KubeconfigCluster } from "../kubernetes/cluster/kubeconfig-cluster";
import { UnmanagedNamespace } from "../kubernetes/namespace/guards";
import { isBuiltInNamespace } from "../kubernetes/namespace/rules";
import { type PlatformCluster, withoutOwnResources } from "./platform-cluster";
import type { PlatformStackProps } from "./props";
import { platformConfig } from "./schema";

const entriesOf = <T>(map: Readonly<Record<string, T>> = {}): [string, T][] =>
  Object.entries(map).sort(([a], [b]) => (a < b ? -1 : 1));

/** The stack reports these itself. Each construct reports the findings about its own props. */
const isOfTheStack = ({ code, path }: Finding): boolean =>
  ["state", "name", "labels"].includes(String(path[0])) || (code === "unknown-key" && path.length === 1);

const stateOwners = new Registry<PlatformStack>();

const IMPLIED_POOL_REFUSAL =
  "The pool `general` exists because the config named no pool, and naming others would delete it. Write `general: {}` under `nodePools` too. Once that is deployed, it can be dropped like any other pool.";

/** A cluster, its namespaces, cert-manager, issuers and certificates. Construct ids here are Terraform addresses. */
export class PlatformStack extends TerraformStack {
  /** The cluster that the stack builds or uses. */
  readonly cluster: PlatformCluster;
  /** The entries of `namespaces`, by name. */
  readonly namespaces = new Map<string, Namespace>();
  /** The cluster's cert-manager, whoever installs it. */
  readonly certManager: CertManager;
  /** The entries of `issuers`, by name. */
  readonly issuers = new Map<string, Issuer>();
  /** The entries of `certificates`, by name. */
  readonly certificates = new Map<string, Certificate>();
  private readonly origins = new Map<IConstruct, Path>();

  constructor(scope: Construct, id: string, props: PlatformStackProps) {
    super(scope, id);
    checkProps(this, platformConfig, props, isOfTheStack);
    for (const [code, reason] of entriesOf(props.acknowledge)) acknowledge(this, code as Acknowledgement, reason);
    this.addOverride("terraform.required_version", ">= 1.11");
    const name = known(props.name) ?? id;
    if (props.state) this.keepStateIn(props.state.bucket, props.state.prefix ?? name);
    else new LocalBackend(this, { path: pathForTerraform(this, `terraform.${id}.tfstate`) });

    const cluster = (this.cluster = props.existingCluster ? this.useCluster(props) : this.buildCluster(props));
    const { certManager = {} } = props;
    const ownsNamespace = withDefaults<CertManagerSettings>(certManagerOptions, certManager).installer === "helm";
    const namespaces = new Map(entriesOf(props.namespaces));
    if (ownsNamespace) {
      namespaces.set(DEFAULT_NAMESPACE, { ...namespaceOptionsFor(certManager), ...namespaces.get(DEFAULT_NAMESPACE) });
    }
    const namespaceScope = new Construct(this, "namespaces");
    for (const [name, options] of namespaces) {
      const namespace = new Namespace(namespaceScope, idFor(name), { ...options, cluster, name });
      this.namespaces.set(name, this.from(["namespaces", name], namespace));
    }

    const namespace = this.namespaces.get(DEFAULT_NAMESPACE);
    this.certManager = this.from(
      ["certManager"],
      new CertManager(this, "cert-manager", { ...certManager, cluster, namespace }),
    );
    for (const [name, options] of entriesOf(props.issuers)) {
      this.issuers.set(name, this.from(["issuers", name], this.certManager.addIssuer(name, options)));
    }
    this.addCertificates(props);

    const used = Object.values(props.certificates ?? {}).map(({ namespace }) => namespace);
    for (const name of new Set([...used, ...(this.issuers.size > 0 ? [DEFAULT_NAMESPACE] : [])])) {
      if (namespaces.has(name) || isToken(name) || isBuiltInNamespace(name)) continue;
      new UnmanagedNamespace(namespaceScope, idFor(name), cluster.access.kubernetes);
    }
  }

  /** @internal Where a finding of this construct belongs in the props, and so in the file. */
  pathInProps(construct: IConstruct, path: Path): Path {
    const owner = construct.node.scopes.findLast((scope) => this.origins.has(scope));
    const inClusterKey = owner instanceof GkeCluster && Object.hasOwn(clusterOptions.shape, path[0] ?? "");
    return [...(inClusterKey ? ["cluster"] : ((owner && this.origins.get(owner)) ?? [])), ...path];
  }

  private from<T extends IConstruct>(path: Path, construct: T): T {
    this.origins.set(construct, path);
    return construct;
  }

  private keepStateIn(bucket: string, prefix: string): void {
    new GcsBackend(this, { bucket, prefix });
    // Terraform ignores the slashes around a prefix.
    const place = `gs://${bucket}/${prefix.split("/").filter(Boolean).join("/")}`;
    const owner = stateOwners.add(this.node.root, place, this);
    if (!owner) return;
    const message = `The stack \`${owner.node.id}\` keeps its state in ${place} too, so each deploy would undo the other's. Write another \`prefix\`, or none.`;
    addRules(this, () => [finding("state-shared", ["state", "prefix"], message)]);
  }

  private addGoogleProvider(project: string, defaultLabels: PlatformStackProps["labels"]): void {
    new GoogleProvider(this, "google", { project, defaultLabels });
    requireGoogleProvider(this);
  }

  private buildCluster(props: PlatformStackProps): GkeCluster {
    const { project = "", location = "", network, deletionProtection } = props;
    const [name, labels] = [props.cluster?.name ?? props.name, mergeLabels(props.labels, props.cluster?.labels)];
    this.addGoogleProvider(project, props.labels);
    const cluster = this.from(
      [],
      new GkeCluster(this, "cluster", {
        ...props.cluster,
        name,
        labels,
        project,
        location,
        network,
        deletionProtection,
      }),
    );
    this.from(["network"], cluster.network);
    const pools = entriesOf(props.nodePools);
    const isImplied = pools.length === 0 && !cluster.isAutopilot;
    if (isImplied) pools.push(["general", {}]);
    const refusal = pools.some(([key]) => key === "general") ? undefined : (): string => IMPLIED_POOL_REFUSAL;
    new Memory(cluster, "pools", () => ({ value: isImplied ? "implied" : "named", refusal }));
    for (const [key, options] of pools) this.from(["nodePools", key], cluster.addNodePool(key, options));

    const outputs = {
      cluster_name: cluster.resource.name,
      get_credentials: cluster.credentialsCommand,
      node_service_account: cluster.nodeServiceAccount.email,
      ...(cluster.network.natAddresses.length > 0 && { nat_addresses: cluster.network.natAddresses }),
    };
    for (const [id, value] of Object.entries(outputs)) new TerraformOutput(this, id, { value });
    return cluster;
  }

  private useCluster({ existingCluster, deletionProtection, labels }: PlatformStackProps): PlatformCluster {
    const { gke, kubeconfig, ...facts } = existingCluster as NonNullable<PlatformStackProps["existingCluster"]>;
    if (gke) this.addGoogleProvider(gke.project, labels);
    else if (labels) {
      addRules(this, () => [
        finding(
          "no-effect",
          ["labels"],
          "With a kubeconfig the stack has no Google resource to label. Remove `labels`.",
        ),
      ]);
    }
    const cluster = gke
      ? new ExistingGkeCluster(this, "cluster", { ...gke, ...facts, deletionProtection })
      : new KubeconfigCluster(this, "cluster", { ...kubeconfig, ...facts, deletionProtection });
    return this.from(["existingCluster"], withoutOwnResources(cluster));
  }

  private addCertificates({ certificates }: PlatformStackProps): void {
    const scope = new Construct(this, "certificates");
    const findings: Finding[] = [];
    for (const [name, options] of entriesOf(certificates)) {
      const issuer = this.issuers.get(options.issuer);
      if (issuer) {
        this.certificates.set(
          name,
          this.from(["certificates", name], new Certificate(scope, idFor(name), { ...options, name, issuer })),
        );
        continue;
      }
      const message = `There is no issuer ${quote(options.issuer)} under \`issuers\`. ${suggest(options.issuer, [...this.issuers.keys()])}`;
      findings.push(finding("unknown-reference", ["certificates", name, "issuer"], message));
    }
    addRules(this, () => findings);
  }
}
