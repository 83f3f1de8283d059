// Helm compares a release with its own record, never with the cluster. This reads the cluster at plan time, and changes
// one of a release's values when its objects have drifted, so that the deploy upgrades it.
import { HelmProvider, type HelmProviderConfig } from "@cdktf/provider-helm/lib/provider";
import { KubernetesProvider, type KubernetesProviderConfig } from "@cdktf/provider-kubernetes/lib/provider";
import { Lazy, TerraformAsset } from "cdktf";
import { Construct } from "constructs";
import { packagePath } from "../../core/package";
import { DataSource, Local } from "../../core/terraform/blocks";
import { childOf, type Dependency, dependOn } from "../../core/terraform/dependencies";
import { identifierOf, stableId } from "../../core/terraform/names";
import { TerraformData } from "../../core/terraform/terraform-data";
import { encodeText } from "../../core/terraform/text";

export const REPAIR_ANNOTATION = "cdktf-gke-platform/repaired-at";

/** One provider process sends five requests a second, so a long list of reads is dealt to several. */
const READS_PER_PROVIDER = 40;
/** Terraform runs ten things at a time, and the rest of the plan needs some of those. */
const MOST_PROVIDERS = 7;

export interface ObjectQuery {
  readonly apiVersion: string;
  readonly kind: string;
  /** The namespace to read. Left out for a cluster-wide kind. */
  readonly namespace?: string;
  readonly labelSelector: string;
}

export interface DriftWatchProps {
  readonly ready: Dependency;
  readonly kubernetes: KubernetesProvider;
  readonly helm: HelmProvider;
  /** The arguments of those two providers, for making more like them. */
  readonly settings: { readonly kubernetes: KubernetesProviderConfig; readonly helm: HelmProviderConfig };
}

/**
 * A value that changes when `intact` is false, and that stays afterwards. The release writes it onto `carrier`, where
 * the next plan finds it again. All three are Terraform expressions.
 */
export function repairStamp(intact: string, carrier: string): string {
  return `(${intact} ? try(coalesce(${carrier}.metadata.annotations["${REPAIR_ANNOTATION}"]), "never") : plantimestamp())`;
}

/** The reads of one cluster in one stack. */
export class DriftWatch extends Construct {
  /**
   * For releases of objects whose CRD someone may delete. Helm cannot uninstall those, so while one is missing this
   * provider plans as if they were gone. A destroy then passes them by, and a deploy takes them back.
   */
  readonly helm: HelmProvider;
  private readonly kinds = new Set<string>();
  private readonly releasedKinds = new Set<string>();
  /** The last read of each lane. The next read in that lane waits for it. */
  private readonly lastReads: DataSource[] = [];
  private readCount = 0;

  constructor(
    scope: Construct,
    id: string,
    private readonly props: DriftWatchProps,
  ) {
    super(scope, id);
    const helmDriver = Lazy.stringValue({
      produce: () =>
        this.releasedKinds.size === 0
          ? undefined
          : `\${terraform.applying || ${this.serves([...this.releasedKinds])} ? null : "memory"}`,
    });
    this.helm = new HelmProvider(this, "helm", { ...props.settings.helm, alias: identifierOf(this), helmDriver });
  }

  /** Until this exists, reads wait for the apply. A plan can then mend a cluster that Terraform has never reached. */
  startAfter(resource: Dependency | undefined): void {
    dependOn(this.start, resource);
  }

  /** Names custom kinds, as GROUP/VERSION/KIND, that the releases of `helm` hold. */
  expectInReleases(kinds: readonly string[]): void {
    for (const kind of kinds) this.releasedKinds.add(kind);
    this.serves(kinds);
  }

  /** An expression: whether the cluster serves all of these kinds, each given as GROUP/VERSION/KIND. */
  serves(kinds: readonly string[]): string {
    for (const kind of kinds) this.kinds.add(kind);
    return kinds.map((kind) => `!contains(jsondecode(${this.probe.address}.notes), "${kind}")`).join(" && ");
  }

  /** An expression for the live objects, by name. There are none while their kind is not served. */
  objects(query: ObjectQuery): string {
    const byName = childOf(this, stableId(this, `${query.kind}-${query.namespace ?? ""}`), (id) => {
      const read = this.read(`read-${id}`, query);
      return new Local(this, id, `\${{ for it in ${read.address}.objects : it.metadata.name => it }}`);
    });
    return byName.address;
  }

  private read(id: string, { apiVersion, kind, namespace, labelSelector }: ObjectQuery): DataSource {
    const served = this.serves([`${apiVersion}/${kind}`]);
    // Reading a kind that is not served would fail the plan, so a built-in kind stands in for it.
    const attributes = {
      api_version: `\${${served} ? "${apiVersion}" : "v1"}`,
      kind: `\${${served} ? "${kind}" : "LimitRange"}`,
      namespace: namespace && encodeText(namespace),
      label_selector: labelSelector,
    };
    const index = this.readCount++;
    const lane =
      index < READS_PER_PROVIDER * MOST_PROVIDERS ? Math.floor(index / READS_PER_PROVIDER) : index % MOST_PROVIDERS;
    const read = new DataSource(this, id, "kubernetes_resources", () => attributes, { provider: this.provider(lane) });
    // Each provider's reads go one after another. Otherwise those of one would wait in all of Terraform's ten slots.
    dependOn(read, this.lastReads[lane]);
    return (this.lastReads[lane] = read);
  }

  private get start(): TerraformData {
    return childOf(this, "start", (id) => new TerraformData(this, id, { dependsOn: [this.props.ready] }));
  }

  /** Reading the CRDs themselves would put a megabyte of schemas into the state. Helm only asks what is served. */
  private get probe(): DataSource {
    return childOf(this, "missing-kinds", (id) => {
      const chart = new TerraformAsset(this, "chart", { path: packagePath("charts", "kinds") }).path;
      const attributes = (): Record<string, unknown> => ({
        name: "kinds",
        chart,
        validate: true,
        values: [JSON.stringify({ kinds: [...this.kinds].sort() })],
      });
      return new DataSource(this, id, "helm_template", attributes, {
        provider: this.props.helm,
        dependsOn: [this.start],
      });
    });
  }

  private provider(index: number): KubernetesProvider {
    const { kubernetes, settings } = this.props;
    if (index === 0) return kubernetes;
    const config = { ...settings.kubernetes, alias: `${identifierOf(this)}_${index}` };
    return childOf(this, `kubernetes-${index}`, (id) => new KubernetesProvider(this, id, config));
  }
}
