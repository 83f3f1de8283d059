import { gzipSync } from "node:zlib";
import { Release } from "@cdktf/provider-helm/lib/release";
import { TerraformAsset, TerraformStack } from "cdktf";
import { Construct } from "constructs";
import { finding, type Findings } from "../../core/findings/findings";
import { addRules } from "../../core/findings/rules";
import { packagePath } from "../../core/package";
import { childOf, type Dependency, dependOn } from "../../core/terraform/dependencies";
import { derivedName, digest } from "../../core/terraform/names";
import { encodeExpression, encodeValues, type ToHcl } from "../../core/terraform/text";
import { asSet, isToken, TOKEN_IN_TEXT } from "../../core/terraform/tokens";
import type { ICluster } from "../cluster/cluster";
import { ClusterAccess } from "../cluster/cluster-access";
import { REPAIR_ANNOTATION, repairStamp } from "../cluster/drift-watch";
import { AdoptedObjects } from "./adopted-objects";
import { hasFields } from "./intact";
import { OBJECTS_NOTE } from "./notes";
import { countRelease, helmTextFindings, patienceOf, RELEASE_DEFAULTS } from "./release";
import { RELEASE_NAME_LIMIT } from "./schema";

const CHART_VERSION = "1.0.0";
const WATCH_LABEL = "cdktf-gke-platform/watched";
const SECRET_BYTES = 1024 * 1024;
/** Helm stores the objects twice, as values and as the manifest, and in base64. */
const STORED_PER_BYTE = (2 * 4) / 3;

export interface KubernetesObject {
  /** Such as `v1` or `apps/v1`. */
  readonly apiVersion: string;
  /** Such as `ConfigMap`. */
  readonly kind: string;
  /** Its name, and its namespace if its kind has one. */
  readonly metadata: { readonly name: string; readonly namespace?: string; readonly [key: string]: unknown };
  readonly [key: string]: unknown;
}

export interface CustomObjectsProps {
  /** The cluster to put the objects on. */
  readonly cluster: ICluster;
  /** Where Helm keeps its record, and where objects without a namespace go. Keep it out of the teams' reach. */
  readonly releaseNamespace: string;
  /**
   * The objects. `add` takes more.
   *
   * @default none
   */
  readonly objects?: readonly KubernetesObject[];
  /**
   * Whatever installs the objects' CRDs or namespaces.
   *
   * @default none
   */
  readonly dependsOn?: readonly (Dependency | undefined)[];
  /**
   * Takes over objects that exist already.
   *
   * @default false
   */
  readonly adopt?: boolean;
  /**
   * How long Helm waits for the objects to be ready, or to be gone.
   *
   * @default 300
   */
  readonly timeoutSeconds?: number;
  /** @internal The custom kinds that its objects need, as GROUP/VERSION/KIND. Their loss then blocks no destroy. */
  readonly customKinds?: readonly string[];
  /** @internal A deploy restores each object and its spec. They are read into the state, so none may be a Secret. */
  readonly repair?: boolean;
}

const identityOf = ({ kind, metadata }: KubernetesObject): string => `${kind} ${metadata.namespace} ${metadata.name}`;

/** Objects of any kind, in the same deploy as their cluster and their CRDs. They form one Helm release. */
export class CustomObjects extends Construct {
  /** The Helm release that holds the objects. */
  readonly release: Release;
  private readonly objects: (() => KubernetesObject)[] = [];
  private readonly access: ClusterAccess;
  private readonly adopted?: AdoptedObjects;
  private readonly toAdopt: string[] = [];

  constructor(
    scope: Construct,
    id: string,
    private readonly props: CustomObjectsProps,
  ) {
    super(scope, id);
    const { customKinds, repair } = props;
    const access = (this.access = ClusterAccess.of(this, props.cluster));
    if (customKinds) access.drift.expectInReleases(customKinds);
    const path = packagePath("charts", "objects");
    const chart = childOf(access, "objects-chart", (id) => new TerraformAsset(access, id, { path }));
    const { scopes } = this.node;
    const ids = scopes.slice(scopes.indexOf(TerraformStack.of(this)) + 1).map(({ node }) => node.id);
    const readable = ids.flatMap((each) => each.toLowerCase().match(/[a-z0-9]+/g) ?? []);
    // The path starts with the stack's name, so two stacks never write one release.
    const identity = [access.firstStackPath, ...ids].join("/");
    const values = [encodeValues(() => ({ objects: this.sortedObjects() }))];
    this.release = new Release(this, "release", {
      ...RELEASE_DEFAULTS,
      provider: customKinds ? access.drift.helm : access.helm,
      name: derivedName(readable.slice(-5).join("-") || "objects", identity, RELEASE_NAME_LIMIT),
      namespace: props.releaseNamespace,
      chart: chart.path,
      version: CHART_VERSION,
      values: repair ? [...values, encodeExpression((hcl) => this.watchValues(hcl))] : values,
      takeOwnership: props.adopt,
      ...(props.timeoutSeconds !== undefined && patienceOf(props.timeoutSeconds, true)),
      // Helm's usual patch holds only what changed in the config, so it would leave an edit in place.
      forceUpdate: repair,
    });
    if (repair) {
      const ifAdopting = (operator: string): string =>
        encodeExpression(() => `length(${this.adoptable}) ${operator} 0`);
      this.release.addOverride("take_ownership", ifAdopting(">"));
      // Helm undoes a failed install by deleting its objects, also those that it has only taken over.
      this.release.addOverride("atomic", ifAdopting("=="));
      this.adopted = AdoptedObjects.of(access);
    } else this.release.addOverride(`//.${OBJECTS_NOTE}`, id);
    dependOn(this.release, access.ready, ...(props.dependsOn ?? []));
    countRelease(props.cluster, props.releaseNamespace);
    for (const object of props.objects ?? []) this.add(object);
    addRules(this, () => this.findings());
  }

  /** Adds an object. A function is called again at synth, so that it sees everything that was added until then. */
  add(object: KubernetesObject | (() => KubernetesObject)): void {
    const produce = typeof object === "function" ? object : (): KubernetesObject => object;
    this.objects.push(produce);
    // No read can be added at synth.
    if (this.props.repair) this.livePeers(produce());
  }

  /** @internal For a release that repairs its objects: takes over those that exist already, or else all of them. */
  adoptObjects(objects: readonly KubernetesObject[] = this.sortedObjects()): void {
    if (this.toAdopt.length === 0) this.adopted?.marks.push(() => [this.contentDigest, asSet(this.toAdopt)]);
    this.toAdopt.push(...objects.map(({ kind, metadata }) => `${kind}/${metadata.namespace ?? ""}/${metadata.name}`));
  }

  /** A token's text differs from one synth to the next. */
  private get contentDigest(): string {
    return digest(
      JSON.stringify(this.sortedObjects())
        .split(TOKEN_IN_TEXT)
        .filter((part) => !isToken(part))
        .join(),
    );
  }

  private get adoptable(): string {
    return this.adopted?.objectsOf(this.contentDigest) ?? "[]";
  }

  /** @internal */
  has(kind: string, name: string): boolean {
    return this.objects
      .map((produce) => produce())
      .some((object) => object.kind === kind && object.metadata.name === name);
  }

  /** An expression for the live objects of this one's kind and namespace, by name. */
  private livePeers({ apiVersion, kind, metadata: { namespace } }: KubernetesObject): string {
    return this.access.drift.objects({ apiVersion, kind, namespace, labelSelector: WATCH_LABEL });
  }

  /** The metadata that the chart adds to each object, so that the next plan finds it and its stamp. */
  private watchValues(hcl: ToHcl): string {
    const objects = this.sortedObjects();
    const live = objects.map((object) => `${this.livePeers(object)}[${hcl(object.metadata.name)}]`);
    const checks = objects.map(({ spec, metadata: { name, labels, annotations } }, index) => {
      // An object without a spec has its name to show that it is there.
      const metadata = { name: spec ? undefined : name, labels, annotations };
      return hasFields(live[index] as string, { metadata, spec }, hcl);
    });
    const stamp = repairStamp(`alltrue([${checks.join(", ")}])`, live[0] as string);
    const metadata = `labels = { "${WATCH_LABEL}" = "true" }, annotations = { "${REPAIR_ANNOTATION}" = ${stamp} }`;
    return `jsonencode({ watch = { ${metadata} }, adopt = ${this.adoptable} })`;
  }

  /** @internal */
  sortedObjects(): KubernetesObject[] {
    const objects = this.objects.map((produce) => produce());
    return objects.sort((a, b) => (identityOf(a) < identityOf(b) ? -1 : 1));
  }

  private *findings(): Findings {
    const objects = this.sortedObjects();
    for (const object of objects) for (const found of helmTextFindings(object)) yield { ...found, path: [] };
    const text = JSON.stringify(objects);
    const fits = (bytes: number): boolean => bytes * STORED_PER_BYTE <= SECRET_BYTES;
    if (fits(Buffer.byteLength(text)) || fits(gzipSync(text).length)) return;
    const what = `These ${this.objects.length} objects do not fit in the 1 MiB that Helm can store for a release.`;
    yield finding("release-too-large", [], `${what} Spread them over more namespaces, or more \`CustomObjects\`.`);
  }
}
