import { gzipSync } from "node:zlib";
import { Release } from "@cdktf/provider-helm/lib/release";
import { TerraformAsset, TerraformStack } from "cdktf";
import { Construct } from "constructs";
import { childOf, type Dependency, dependOn } from "../core/dependencies";
import { encodeValues } from "../core/encode";
import { addRules, problem, type Problems } from "../core/findings";
import { derivedName } from "../core/names";
import { packagePath } from "../core/package";
import type { ICluster } from "./cluster";
import { ClusterAccess } from "./cluster-access";
import { helmTextProblems, RELEASE_DEFAULTS } from "./release";

const CHART_VERSION = "1.0.0";
const RELEASE_NAME_LIMIT = 53;
const SECRET_BYTES = 1024 * 1024;
/** Helm stores the objects twice, as values and as the manifest, and in base64. */
const STORED_PER_BYTE = (2 * 4) / 3;

export interface KubernetesObject {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: { readonly name: string; readonly namespace?: string; readonly [key: string]: unknown };
  readonly [key: string]: unknown;
}

export interface CustomObjectsProps {
  readonly cluster: ICluster;
  /** Where Helm keeps its record, and where objects without a namespace go. Keep it out of the teams' reach. */
  readonly releaseNamespace: string;
  readonly objects?: readonly KubernetesObject[];
  /** Whatever installs the objects' CRDs or namespaces. */
  readonly dependsOn?: readonly (Dependency | undefined)[];
  /** Take over objects that exist already. Default: false. */
  readonly adopt?: boolean;
}

const identityOf = ({ kind, metadata }: KubernetesObject): string => `${kind} ${metadata.namespace} ${metadata.name}`;

/** Objects of any kind, in the same deploy as their cluster and their CRDs. They form one Helm release. */
export class CustomObjects extends Construct {
  readonly release: Release;
  private readonly objects: (() => KubernetesObject)[] = [];

  constructor(scope: Construct, id: string, props: CustomObjectsProps) {
    super(scope, id);
    const access = ClusterAccess.of(this, props.cluster);
    const path = packagePath("charts", "objects");
    const chart = childOf(access, "objects-chart", (id): TerraformAsset => new TerraformAsset(access, id, { path }));
    const { scopes } = this.node;
    const readable = scopes
      .slice(scopes.indexOf(TerraformStack.of(this)) + 1)
      .flatMap((each): string[] => each.node.id.toLowerCase().match(/[a-z0-9]+/g) ?? []);
    this.release = new Release(this, "release", {
      ...RELEASE_DEFAULTS,
      provider: access.helm,
      // The path starts with the stack's name, so two stacks never write one release.
      name: derivedName(readable.slice(-5).join("-") || "objects", this.node.path, RELEASE_NAME_LIMIT),
      namespace: props.releaseNamespace,
      chart: chart.path,
      version: CHART_VERSION,
      values: [encodeValues((): object => ({ objects: this.sortedObjects() }))],
      takeOwnership: props.adopt,
    });
    dependOn(this.release, access.ready, ...(props.dependsOn ?? []));
    for (const object of props.objects ?? []) this.add(object);
    addRules(this, (): Problems => this.problems());
  }

  /** A function is called at synth. */
  add(object: KubernetesObject | (() => KubernetesObject)): void {
    this.objects.push(typeof object === "function" ? object : (): KubernetesObject => object);
  }

  private sortedObjects(): KubernetesObject[] {
    const objects = this.objects.map((produce): KubernetesObject => produce());
    return objects.sort((a, b): number => (identityOf(a) < identityOf(b) ? -1 : 1));
  }

  private *problems(): Problems {
    const objects = this.sortedObjects();
    for (const object of objects) for (const found of helmTextProblems(object)) yield { ...found, path: [] };
    const text = JSON.stringify(objects);
    const fits = (bytes: number): boolean => bytes * STORED_PER_BYTE <= SECRET_BYTES;
    if (fits(Buffer.byteLength(text)) || fits(gzipSync(text).length)) return;
    const what = `These ${this.objects.length} objects do not fit in the 1 MiB that Helm can store for a release.`;
    yield problem("release-too-large", [], `${what} Spread them over more namespaces, or more \`CustomObjects\`.`);
  }
}
