import { Release } from "@cdktf/provider-helm/lib/release";
import { Construct } from "constructs";
import type { Findings } from "../../core/findings/findings";
import { addRules } from "../../core/findings/rules";
import { withDefaults } from "../../core/schema/defaults";
import { checkProps } from "../../core/schema/shape";
import { type Dependency, dependOn } from "../../core/terraform/dependencies";
import { encodeText, encodeValues } from "../../core/terraform/text";
import { holdsToken, isToken } from "../../core/terraform/tokens";
import { ClusterAccess } from "../cluster/cluster-access";
import { admissionFindings } from "../namespace/admission-rules";
import type { NamespaceBase } from "../namespace/namespace";
import type { HelmChartOptions, HelmChartSettings } from "../props";
import { declareWorkloads, type Placement, placementOf } from "../scheduling/placement";
import { withPoolKey } from "../scheduling/pod-scheduling";
import type { DeclaredWorkload } from "../scheduling/workload";
import { type ChartProfile, conventionalProfile } from "./chart-profile";
import { type ChartSource, chartSource } from "./chart-source";
import { imageFindings } from "./image-rules";
import { providePullSecrets } from "./pull-secrets";
import { helmTextFindings, RELEASE_DEFAULTS } from "./release";
import { helmChartOptions } from "./schema";
import { mergeValues, type Values } from "./values";

export interface HelmChartProps extends HelmChartOptions {
  /** The namespace to install into. The chart goes on that namespace's cluster. */
  readonly namespace: NamespaceBase;
  /**
   * What must be there first, such as the `release` of a chart whose CRDs this one uses.
   *
   * @default none
   */
  readonly dependsOn?: readonly (Dependency | undefined)[];
  /** @internal For an add-on that wraps the chart. It checks the props, and the findings are reported on it. */
  readonly addOn?: ChartProfile;
}

/** Any Helm chart, with its scheduling proved, its images in reach and its pods admitted by the namespace. */
export class HelmChart extends Construct {
  /** The Helm release. Depend on it to wait for the chart. */
  readonly release: Release;
  private readonly settings: HelmChartSettings;
  private readonly namespace: NamespaceBase;
  private readonly source: ChartSource;
  private readonly profile: ChartProfile;
  private readonly owner: Construct;

  constructor(scope: Construct, id: string, props: HelmChartProps) {
    super(scope, id);
    const { namespace, dependsOn = [], addOn, ...given } = props;
    const { cluster } = namespace;
    const options = withPoolKey(given, cluster);
    if (!addOn) checkProps(this, helmChartOptions, options);
    this.settings = withDefaults(helmChartOptions, options);
    this.namespace = namespace;
    this.profile = addOn ?? conventionalProfile(options, cluster, namespace.name);
    this.source = chartSource(this, options, this.profile.defaultVersion);
    this.owner = addOn ? scope : this;

    const { name, repository, timeoutSeconds } = this.settings;
    const access = ClusterAccess.of(this, cluster);
    // The pods, the hooks and a rollback each have Helm's timeout.
    const patience = isToken(timeoutSeconds) ? undefined : `${Math.ceil(timeoutSeconds / 20) + 5}m`;
    const lastValues = this.profile.lastValues?.(this.mergedValues(), access.drift);
    this.release = new Release(this, "release", {
      ...RELEASE_DEFAULTS,
      provider: access.helm,
      name,
      namespace: namespace.name,
      repository: repository && encodeText(repository),
      chart: this.source.chart,
      version: this.source.version,
      values: [...this.documents().map(encodeValues), ...(lastValues ? [lastValues] : [])],
      timeout: timeoutSeconds,
      timeouts: { create: patience, update: patience },
    });
    const grants = this.images().map(([, image]) => cluster.grantImagePull?.(image));
    dependOn(this.release, access.ready, namespace.resource, namespace.quota, namespace.limitRange, ...grants);
    dependOn(this.release, ...providePullSecrets(namespace, this.settings.imagePullSecrets), ...dependsOn);

    addRules(this.owner, () => this.findings());
    declareWorkloads(this.owner, cluster, () => this.workloads());
  }

  /** The node pools where each of its workloads can run. */
  get placement(): Placement {
    return placementOf(this.owner, this.namespace.cluster);
  }

  /** The chart's version. Nothing for an archive whose name does not say. */
  get version(): string | undefined {
    return this.source.version;
  }

  /** @internal Ours, with the user's over them. */
  mergedValues(): Values {
    return mergeValues(this.profile.values(), this.settings.values);
  }

  private workloads(): DeclaredWorkload[] {
    return this.profile.workloads(this.mergedValues());
  }

  private images(): ReturnType<ChartProfile["images"]> {
    return this.profile.images(this.mergedValues(), this.version);
  }

  /** Where a token may stand for a map, only Helm can do the merge. */
  private documents(): (() => unknown)[] {
    const { values } = this.settings;
    const isOpaque = values && holdsToken([values, this.profile.values()]);
    return isOpaque ? [() => this.profile.values(), () => values] : [() => this.mergedValues()];
  }

  private *findings(): Findings {
    const { namespace, profile, settings } = this;
    yield* this.source.findings;
    yield* admissionFindings(namespace, this.workloads(), profile.objects, []);
    if (isToken(settings.values)) return;
    yield* helmTextFindings(settings.values, ["values"]);
    yield* imageFindings(this.images(), namespace.cluster.traits.internet, profile.mirror);
  }
}
