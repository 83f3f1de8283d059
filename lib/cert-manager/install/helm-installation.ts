import type { Release } from "@cdktf/provider-helm/lib/release";
import { ResourceQuotaV1 } from "@cdktf/provider-kubernetes/lib/resource-quota-v1";
import { TerraformResource } from "cdktf";
import type { IConstruct } from "constructs";
import { finding, type Findings, under } from "../../core/findings/findings";
import { known, viewOf } from "../../core/findings/view";
import { dependOn } from "../../core/terraform/dependencies";
import { isToken } from "../../core/terraform/tokens";
import { awaitFeature } from "../../google/cluster/features";
import type { ICluster } from "../../kubernetes/cluster/cluster";
import type { ChartProfile } from "../../kubernetes/helm/chart-profile";
import { CustomObjects } from "../../kubernetes/helm/custom-objects";
import { HelmChart } from "../../kubernetes/helm/helm-chart";
import type { NamespaceBase } from "../../kubernetes/namespace/namespace";
import { claimSecret } from "../../kubernetes/secret/claims";
import {
  CERT_MANAGER_NOTE,
  CHART_COMPONENTS,
  COMPONENT_LABEL,
  DEFAULT_VERSION,
  minorOf,
  OFFICIAL_CHART,
  RELEASE_NAME,
  SUPPORTED_VERSIONS,
} from "../components";
import type { ICertManager } from "../interfaces";
import { accountName, chartValues, fullName, valuesOf } from "./chart-values";
import { watchValues } from "./chart-watch";
import { type Image, imagesOf } from "./images";
import type { Installation, IssuerSummary } from "./installation";
import { keyFindings } from "./key-rules";
import { programFindings } from "./program-rules";
import type { ChartValues } from "./raw-values";
import { type ValueContext, valueFindings } from "./value-rules";
import { versionFindings } from "./version-rules";
import { chartWorkloads } from "./workloads";

const MIRROR = {
  path: ["imageRegistry"],
  remedy: "Copy the images that `gke-platform images` lists, and write `imageRegistry`, which moves all five.",
};

const withV = (version: string): string => version.replace(/^(?=\d)/, "v");

function usesGatewayApi({ config, extraArgs }: ChartValues = {}): boolean {
  const byFlag = known(extraArgs)?.some((arg) => /^--enable-gateway-api(=true)?$/.test(arg));
  return Boolean(config?.enableGatewayAPI || config?.gatewayAPI?.enabled || byFlag);
}

function mayMakePriorityClass(construct: IConstruct, name: string): boolean {
  if (construct instanceof CustomObjects) return construct.has("PriorityClass", name);
  return (
    TerraformResource.isTerraformResource(construct) &&
    /^kubernetes_(priority_class|manifest)/.test(construct.terraformResourceType)
  );
}

/** Without the CRDs the controller crashes. A cluster that we do not build may have them from anywhere. */
export function awaitGatewayApi(release: Release, cluster: ICluster): void {
  if (cluster.enableGatewayApi) dependOn(release, awaitFeature(release, cluster, "gateway-api"));
}

/** cert-manager from its Helm chart. */
export class HelmInstallation implements Installation {
  readonly resource: Release;
  private readonly chart: HelmChart;
  private readonly otherWriter: string | undefined;

  constructor(
    private readonly certManager: ICertManager,
    private readonly namespace: NamespaceBase,
  ) {
    const { settings, cluster } = certManager;
    const { chart = OFFICIAL_CHART, version, values, imagePullSecrets } = settings;
    const options = { name: settings.releaseName, chart, version: version && withV(version), values, imagePullSecrets };
    // cdktf leaves the id `Default` out of addresses, so the release keeps the address that states have for it.
    this.chart = new HelmChart(certManager, "Default", { ...options, namespace, addOn: this.profile() });
    this.resource = this.chart.release;
    if (settings.releaseName !== RELEASE_NAME) this.resource.addOverride(`//.${CERT_MANAGER_NOTE}`, true);

    const webhookCa = {
      namespace: namespace.name,
      name: `${fullName(settings)}-webhook-ca`,
      writer: "cert-manager's webhook",
    };
    this.otherWriter = claimSecret(cluster, webhookCa);

    if (usesGatewayApi(values)) awaitGatewayApi(this.resource, cluster);
    if (namespace.settings.isolation) {
      dependOn(this.resource, namespace.allowIngress("allow-webhook", { [COMPONENT_LABEL]: "webhook" }, "https"));
    }
    const priorityClass = values?.global?.priorityClassName;
    if (!settings.asFound && priorityClass && (priorityClass.startsWith("system-") || isToken(priorityClass))) {
      // GKE admits the system priorities only where a quota names them.
      const matchExpression = [{ scopeName: "PriorityClass", operator: "In", values: [priorityClass] }];
      const spec = { hard: { pods: "1k" }, scopeSelector: { matchExpression } };
      dependOn(
        this.resource,
        new ResourceQuotaV1(certManager, "priority-quota", { ...namespace.inside("critical-pods"), spec }),
      );
    }
  }

  adopt(): void {
    this.chart.adopt();
  }

  images(): Image[] {
    return imagesOf(this.chart.mergedValues(), this.version);
  }

  *findings(issuers: IssuerSummary): Findings {
    const {
      settings,
      needs,
      cluster: { traits },
    } = this.certManager;
    yield* versionFindings(viewOf(this.version), viewOf(traits.version));
    if (isToken(settings.values)) return;
    const minor = minorOf(known(this.version) ?? DEFAULT_VERSION);
    const values = { raw: settings.values ?? {}, merged: this.chart.mergedValues() };
    const { cluster, node } = this.certManager;
    const context: ValueContext = {
      ...{ ...values, ...issuers, ...needs, minor, traits, namespace: this.namespace.name },
      hasApprover: HelmChart.mayRun(cluster, ["approver"]),
      makesPriorityClass: (name) =>
        JSON.stringify(values.raw.extraObjects ?? "").includes(name) ||
        node.root.node.findAll().some((each) => mayMakePriorityClass(each, name)),
    };
    yield* under(["values"], valueFindings(context));
    // Of another version we know neither the values nor the flags.
    if (minor in SUPPORTED_VERSIONS) {
      yield* under(["values"], [...keyFindings(viewOf(values.raw), minor), ...programFindings(context)]);
    }
    yield* this.clashFindings(values.merged);
  }

  private *clashFindings(values: ChartValues): Findings {
    const { name: namespace, serviceAccounts } = this.namespace;
    if (this.otherWriter) {
      yield finding(
        "secret-shared",
        [],
        `cert-manager's webhook keeps its CA in the Secret that ${this.otherWriter} writes. Rename that.`,
      );
    }
    for (const component of CHART_COMPONENTS) {
      const { enabled, serviceAccount } = valuesOf(values, component);
      const name = accountName(this.certManager.settings, component);
      if (enabled === false || serviceAccount?.create === false || !serviceAccounts[name]) continue;
      const message = `The chart creates the service account \`${name}\` in \`${namespace}\`. Remove it from that namespace's \`serviceAccounts\`.`;
      yield finding("duplicate-name", [], message);
    }
  }

  get version(): string {
    return withV(this.chart.version ?? DEFAULT_VERSION);
  }

  private profile(): ChartProfile {
    const { settings, cluster, needs } = this.certManager;
    const { name } = this.namespace;
    return {
      defaultVersion: DEFAULT_VERSION,
      values: () => chartValues(settings, cluster, name, needs),
      lastValues: (merged, drift) => watchValues(drift, merged, settings, name),
      workloads: (merged) => chartWorkloads(merged, settings, name),
      images: (merged, version = DEFAULT_VERSION) =>
        imagesOf(merged, withV(version)).map(({ component, target }) => [component, target]),
      mirror: MIRROR,
      objects: { services: 3, "deployments.apps": 3, "jobs.batch": 1 },
    };
  }
}
