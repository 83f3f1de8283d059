import { GoogleProvider } from "@cdktf/provider-google/lib/provider";
import { GcsBackend, LocalBackend, TerraformOutput, TerraformStack } from "cdktf";
import type { Construct, IConstruct } from "constructs";
import { CertificateAlerts } from "../cert-manager/alerts/certificate-alerts";
import { CertManager } from "../cert-manager/cert-manager";
import type { Certificate } from "../cert-manager/certificates/certificate";
import { DEFAULT_NAMESPACE } from "../cert-manager/components";
import type { Gateway } from "../cert-manager/gateways/gateway";
import type { Issuer } from "../cert-manager/issuers/issuer";
import type { Namespace } from "../cert-manager/namespace";
import type { Acknowledgement } from "../core/findings/acknowledgements";
import { finding, type Finding, type Path } from "../core/findings/findings";
import { acknowledge, addRules } from "../core/findings/rules";
import { known } from "../core/findings/view";
import { Registry } from "../core/registry";
import { checkProps } from "../core/schema/shape";
import { dependOn } from "../core/terraform/dependencies";
import { Memory } from "../core/terraform/memory";
import { pathForTerraform } from "../core/terraform/paths";
import { ExistingGkeCluster } from "../google/cluster/existing-gke-cluster";
import { awaitFeature } from "../google/cluster/features";
import { GkeCluster } from "../google/cluster/gke-cluster";
import { requireGoogleProvider } from "../google/cluster/provider-version";
import { clusterOptions } from "../google/cluster/schema";
import { mergeLabels } from "../google/schema";
import { KubeconfigCluster } from "../kubernetes/cluster/kubeconfig-cluster";
import type { CustomObjects } from "../kubernetes/helm/custom-objects";
import type { HelmChart } from "../kubernetes/helm/helm-chart";
import { adoptAll } from "./adoption";
import { addCharts } from "./charts";
import { addCertificates, addGateways, addIssuers, isOfGke } from "./issuing";
import { addNamespaces } from "./namespaces";
import { ObjectEntries } from "./objects";
import { type PlatformCluster, withoutOwnResources } from "./platform-cluster";
import type { PlatformStackProps } from "./props";
import { platformConfig } from "./schema";
import { entriesOf, type Sections } from "./sections";

/** The keys of an entry that no construct takes as they are. */
const ENTRY_KEYS = /^(alerts\.[^.]+|objects\..*|charts\.[^.]+\.(after|namespace)|gateways\.[^.]+\.certificates)$/;

/** The stack reports these itself. Each construct reports the findings about its own props. */
const isOfTheStack = ({ code, path }: Finding): boolean =>
  ["state", "name", "labels", "adopt"].includes(String(path[0])) ||
  (code === "unknown-key" && path.length === 1) ||
  ENTRY_KEYS.test(path.join("."));

const usesSecretManager = ({ namespaces = {} }: PlatformStackProps): boolean =>
  Object.values(namespaces).some(({ secrets = {} }) =>
    Object.values(secrets).some((data) => Object.values(data).some(({ secretManager }) => secretManager)),
  );

const stateOwners = new Registry<PlatformStack>();

const IMPLIED_POOL_REFUSAL =
  "The pool `general` exists because the config named no pool, and naming others would delete it. Write `general: {}` under `nodePools` too. Once that is deployed, it can be dropped like any other pool.";

/** A cluster and all that platform.yaml puts on it. Construct ids here are Terraform addresses. */
export class PlatformStack extends TerraformStack {
  /** The cluster that the stack builds or uses. */
  readonly cluster: PlatformCluster;
  /** The namespaces that it creates, by name. */
  readonly namespaces: Map<string, Namespace>;
  /** The cluster's cert-manager, whoever installs it. */
  readonly certManager: CertManager;
  /** The entries of `issuers`, by key. */
  readonly issuers: Map<string, Issuer>;
  /** The entries of `certificates`, by key. */
  readonly certificates: Map<string, Certificate>;
  /** The entries of `gateways`, by name. */
  readonly gateways: Map<string, Gateway>;
  /** The entries of `charts`, by name. */
  readonly charts: Map<string, HelmChart>;
  /** The entries of `objects`, by key. */
  readonly objects: Map<string, CustomObjects>;
  /** What `alerts.certificates` makes. */
  readonly certificateAlerts?: CertificateAlerts;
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
    const findings: Finding[] = [];
    addRules(this, () => findings);
    const sections: Sections = {
      stack: this,
      cluster,
      from: this.from.bind(this),
      report: (found) => findings.push(found),
    };
    const objects = new ObjectEntries(sections, props.objects);
    this.namespaces = addNamespaces(sections, props);

    const home = props.certManager?.namespace ?? DEFAULT_NAMESPACE;
    const namespace = this.namespaces.get(home) ?? home;
    const certManager = new CertManager(this, "cert-manager", { ...props.certManager, cluster, namespace });
    this.certManager = this.from(["certManager"], certManager);
    this.issuers = addIssuers(sections, props, certManager);
    this.certificates = addCertificates(sections, props, this.issuers);

    const passive = objects.addPassive();
    if (certManager.release) dependOn(certManager.release, ...passive);
    // A chart may hold routes, and the stack cannot see that.
    const hasGkeGateway = Object.values(props.gateways ?? {}).some(isOfGke);
    const mayHoldRoutes = (props.charts ?? props.objects) && (hasGkeGateway || props.cluster?.gatewayApi);
    const first = [
      ...passive,
      certManager.release,
      mayHoldRoutes ? awaitFeature(this, cluster, "gateway-api") : undefined,
    ];
    this.charts = addCharts(sections, props.charts, first);
    const charts = [...this.charts.values()].map(({ release }) => release);
    const definitions = objects.addRest([...first, ...charts], certManager);
    this.objects = objects.created;
    this.gateways = addGateways(sections, props, this.certificates, [...passive, ...charts, ...definitions]);

    adoptAll(sections, this, props.adopt);

    const alerts = props.alerts?.certificates;
    this.certificateAlerts =
      alerts &&
      this.from(["alerts", "certificates"], new CertificateAlerts(this, "alerts", { ...alerts, certManager }));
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

  private addGoogleProvider(project: string | undefined, defaultLabels: PlatformStackProps["labels"]): void {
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

  private useCluster(props: PlatformStackProps): PlatformCluster {
    const { existingCluster, deletionProtection, labels } = props;
    const { gke, kubeconfig, ...facts } = existingCluster as NonNullable<PlatformStackProps["existingCluster"]>;
    if (gke || usesSecretManager(props)) this.addGoogleProvider(gke?.project, labels);
    if (!gke && labels) {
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
}
