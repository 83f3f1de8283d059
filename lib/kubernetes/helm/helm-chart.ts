import { Release } from "@cdktf/provider-helm/lib/release";
import { Lazy } from "cdktf";
import { Construct } from "constructs";
import { finding, type Findings } from "../../core/findings/findings";
import { addRules } from "../../core/findings/rules";
import { viewOf } from "../../core/findings/view";
import { Registry } from "../../core/registry";
import { withDefaults } from "../../core/schema/defaults";
import { checkProps } from "../../core/schema/shape";
import { type Dependency, dependOn } from "../../core/terraform/dependencies";
import { importAs } from "../../core/terraform/imports";
import { encodeText, encodeValues } from "../../core/terraform/text";
import { holdsToken, isToken } from "../../core/terraform/tokens";
import type { ICluster } from "../cluster/cluster";
import { ClusterAccess } from "../cluster/cluster-access";
import { admissionFindings } from "../namespace/admission-rules";
import { type InNamespace, TargetNamespace } from "../namespace/target-namespace";
import type { HelmChartOptions, HelmChartSettings } from "../props";
import { declareWorkloads, type Placement, placementOf } from "../scheduling/placement";
import { podSchedulingOf, withPoolKey } from "../scheduling/pod-scheduling";
import type { DeclaredWorkload } from "../scheduling/workload";
import { type ChartProfile, conventionalProfile } from "./chart-profile";
import { chartSource, type ChartSource } from "./chart-source";
import { imageFindings, unlistedImageFindings } from "./image-rules";
import { CHART_NOTE, type ChartNote } from "./notes";
import { providePullSecrets, pullSecretFindings } from "./pull-secrets";
import { countRelease, helmTextFindings, patienceOf, RELEASE_DEFAULTS } from "./release";
import { helmChartOptions } from "./schema";
import { ReleaseVacancy } from "./vacancy";
import { mergeValues, type Values } from "./values";

const charts = new Registry<HelmChart>();

export interface HelmChartProps extends HelmChartOptions, InNamespace {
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
  /** @internal Synth renders no chart, so this goes by the words in the charts' names and values. */
  static mayRun(cluster: ICluster, words: readonly string[]): boolean {
    const mentions = ({ settings: { name, chart, values }, owner }: HelmChart): string =>
      owner instanceof HelmChart ? JSON.stringify([name, chart, values]).toLowerCase() : "";
    return charts.values(cluster).some((chart) => words.some((word) => mentions(chart).includes(word)));
  }
  /** The Helm release. Depend on it to wait for the chart. */
  readonly release: Release;
  private readonly settings: HelmChartSettings;
  private readonly namespace: TargetNamespace;
  private readonly source: ChartSource;
  private readonly profile: ChartProfile;
  private readonly owner: Construct;
  private readonly vacancy: ReleaseVacancy;

  constructor(scope: Construct, id: string, props: HelmChartProps) {
    super(scope, id);
    const { namespace: where, cluster: on, dependsOn = [], addOn, ...given } = props;
    const namespace = new TargetNamespace(this, { namespace: where, cluster: on });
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
      ...patienceOf(timeoutSeconds),
    });
    this.vacancy = new ReleaseVacancy(this, "vacancy", access, namespace.name, name);
    this.release.addOverride("lifecycle.precondition", [this.vacancy.precondition]);
    const grants = this.images().map(([, image]) => cluster.grantImagePull?.(image));
    const { managed } = namespace;
    dependOn(this.release, access.ready, managed?.resource, managed?.quota, managed?.limitRange, ...grants);
    dependOn(this.release, ...providePullSecrets(this, namespace, this.settings.imagePullSecrets), ...dependsOn);
    if (!addOn) this.release.addOverride(`//.${CHART_NOTE}`, Lazy.anyValue({ produce: () => this.note() }));

    countRelease(cluster, namespace.name);
    const duplicate = charts.add(cluster, `${namespace.name}/${name}`, this);
    // An add-on knows better what a second install of it would do.
    addRules(this.owner, () => this.findings(addOn ? undefined : duplicate));
    declareWorkloads(this.owner, cluster, () => this.workloads());
  }

  /** Takes over the release of this name that the namespace has already. It is then upgraded to this chart and these values. */
  adopt(): void {
    importAs(this.release, `${this.namespace.name}/${this.settings.name}`);
    this.vacancy.isWaived = true;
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

  private note(): ChartNote {
    const { scheduling, values } = this.settings;
    const { cluster } = this.namespace;
    // The user's own values may send some pods elsewhere on purpose.
    const isPromised =
      scheduling && !holdsToken(scheduling) && !isToken(values) && !this.workloads().some(({ rawPath }) => rawPath);
    return {
      scheduling: isPromised ? podSchedulingOf(scheduling, cluster) : undefined,
      internet: cluster.traits.internet,
    };
  }

  private *findings(duplicate: HelmChart | undefined): Findings {
    const { namespace, profile, settings } = this;
    if (duplicate) {
      yield finding(
        "duplicate-name",
        [],
        `${duplicate.owner.node.path} is the release \`${settings.name}\` of this namespace. Rename one.`,
      );
    }
    yield* this.source.findings;
    yield* namespace.findings();
    yield* pullSecretFindings(settings.imagePullSecrets);
    // Of a chart whose workloads are not declared, nothing says that its pods state no resources.
    const workloads = this.owner !== this || settings.workloads ? this.workloads() : [];
    if (namespace.managed) yield* admissionFindings(namespace.managed, workloads, profile.objects, []);
    if (isToken(settings.values)) return;
    yield* helmTextFindings(settings.values, ["values"]);
    const { internet } = namespace.cluster.traits;
    yield* imageFindings(this.images(), internet, profile.mirror);
    if (internet === false && this.owner === this && !settings.images) {
      yield* unlistedImageFindings(viewOf(settings.values));
    }
  }
}
