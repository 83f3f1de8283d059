import type { Release } from "@cdktf/provider-helm/lib/release";
import { Construct } from "constructs";
import { UserError } from "../../core/errors";
import { finding, type Finding, type Findings } from "../../core/findings/findings";
import { addRules } from "../../core/findings/rules";
import { nearestKey } from "../../core/findings/wording";
import { withDefaults } from "../../core/schema/defaults";
import { checkProps } from "../../core/schema/shape";
import { type Dependency, dependOn } from "../../core/terraform/dependencies";
import { Memory } from "../../core/terraform/memory";
import { stableId } from "../../core/terraform/names";
import { asSet, isToken } from "../../core/terraform/tokens";
import { awaitFeature } from "../../google/cluster/features";
import { GkeCluster } from "../../google/cluster/gke-cluster";
import { GkeClusterBase } from "../../google/cluster/gke-cluster-base";
import { LOAD_BALANCER_RANGES, reachOf } from "../../google/gateway/classes";
import { DnsRecord } from "../../google/gateway/dns-record";
import { reserveAddress } from "../../google/gateway/gateway-address";
import type { ICluster } from "../../kubernetes/cluster/cluster";
import { ClusterAccess } from "../../kubernetes/cluster/cluster-access";
import { CustomObjects } from "../../kubernetes/helm/custom-objects";
import { NamespaceBase } from "../../kubernetes/namespace/namespace";
import { TargetNamespace } from "../../kubernetes/namespace/target-namespace";
import { dnsLabel } from "../../kubernetes/schema";
import { Certificate } from "../certificates/certificate";
import type { Namespace } from "../namespace";
import type { GatewayOptions, GatewaySettings } from "../props";
import { gatewayObject, type GatewayShape, grantObjects, redirectObject } from "./objects";
import { gateways } from "./registry";
import { certificateListFindings, classFindings } from "./rules";
import { gatewayOptions } from "./schema";

/** GKE keeps a deleted Gateway until its load balancer is gone, and the network cannot go before that. */
const TEARDOWN_SECONDS = 900;

const gatewayProps = gatewayOptions.extend({ name: dnsLabel, namespace: dnsLabel });

const classRefusal = (stored: string, wanted: string): string =>
  `This gateway has the class ${stored}, and its load balancer cannot become one of ${wanted}. Change the class back. Add a gateway under another name, move \`dns\` to it, and then drop this one.`;

export interface GatewayProps extends GatewayOptions {
  /** Its name in the cluster. */
  readonly name: string;
  /** Where the Gateway goes. */
  readonly namespace: Namespace | string;
  /** What it serves over HTTPS: one or more, from any namespace. The first answers a client that asks for no name. */
  readonly certificates: readonly Certificate[];
  /**
   * What must be there first, such as the chart of another Gateway controller than GKE's.
   *
   * @default none
   */
  readonly dependsOn?: readonly (Dependency | undefined)[];
}

/** A Gateway that serves certificates over HTTPS and redirects HTTP, with a reserved address and its DNS records. */
export class Gateway extends Construct {
  /** Its name in the cluster. */
  readonly name: string;
  /** The name of its namespace. */
  readonly namespaceName: string;
  /** Its IP address. Nothing unless GKE serves its class, on a cluster whose project is known. */
  readonly address?: string;
  /** The Helm release that holds its objects. */
  readonly release: Release;
  private readonly cluster: ICluster;
  private readonly settings: GatewaySettings;
  private readonly certificates: readonly Certificate[];
  private readonly namespace: TargetNamespace;
  private readonly routesFrom: readonly TargetNamespace[];
  private readonly clashes: Finding[] = [];

  constructor(scope: Construct, id: string, props: GatewayProps) {
    super(scope, id);
    const { name, namespace, certificates, dependsOn = [], ...options } = props;
    const certManager = certificates[0]?.issuer.certManager;
    if (!certManager) throw new UserError(`[${this.node.path}] A gateway needs a certificate. Pass one or more.`);
    const { cluster } = certManager;
    this.name = name;
    this.cluster = cluster;
    this.certificates = [...new Set(certificates)];
    this.namespace = new TargetNamespace(this, { namespace, cluster });
    this.namespaceName = this.namespace.name;
    checkProps(this, gatewayProps, { ...options, name, namespace: this.namespaceName });
    const settings = (this.settings = withDefaults<GatewaySettings>(gatewayOptions, options));
    const usual = [this.namespace, ...certificates.map((each) => each.namespace)];
    this.routesFrom =
      settings.routesFrom?.map((namespace) => new TargetNamespace(this, { namespace, cluster })) ?? usual;
    for (const certificate of certificates) certificate.isServed = true;
    if (gateways.add(cluster, name, this)) {
      this.clashes.push(finding("duplicate-name", [], `Another gateway is named \`${name}\`. Rename one.`));
    }

    const reach = reachOf(settings.class);
    const protect = settings.deletionProtection ?? cluster.deletionProtection;
    const reserved =
      reach && cluster instanceof GkeClusterBase
        ? reserveAddress(this, { cluster, gateway: name, reach, protect })
        : undefined;
    this.address = reserved?.address;
    const kept = new Memory(this, "class", () => ({ value: settings.class, refusal: classRefusal }));
    if (reserved) dependOn(reserved, kept);

    // It stays while cert-manager is off, as the Secrets do.
    const releaseNamespace = certManager.namespaceName;
    const objects = new CustomObjects(this, "objects", {
      cluster,
      releaseNamespace,
      repair: true,
      timeoutSeconds: TEARDOWN_SECONDS,
    });
    const shape = (): GatewayShape => this.shape(reserved?.name);
    objects.add(() => gatewayObject(shape()));
    for (const object of [redirectObject(shape()), ...grantObjects(shape())]) objects.add(object);
    this.release = objects.release;
    const namespaces = [NamespaceBase.find(cluster, releaseNamespace), ...usual.map(({ managed }) => managed)];
    const proxySubnet = reach !== "global" && cluster instanceof GkeCluster ? cluster.network.proxySubnet : undefined;
    dependOn(this.release, reach && awaitFeature(this, cluster, "gateway-api"), proxySubnet, ...dependsOn);
    dependOn(this.release, ...namespaces.map((each) => each?.resource), ...certificates.map(({ release }) => release));

    const ranges = [...LOAD_BALANCER_RANGES, ...(proxySubnet ? [proxySubnet.ipCidrRange] : [])];
    const from = ranges.map((cidr) => ({ ipBlock: { cidr } }));
    for (const { managed } of reach ? this.routesFrom : []) {
      managed?.allowFrom(`allow-gateway-${stableId(this, name)}`, from);
    }
    if (reserved && cluster instanceof GkeClusterBase) this.addRecords(cluster, reserved.address);
    addRules(this, () => this.findings());
  }

  private shape(addressName: string | undefined): GatewayShape {
    const proved = Certificate.on(this.cluster).filter((each) => each.isProvedThrough(this));
    return {
      ...{ name: this.name, namespace: this.namespaceName, gatewayClass: this.settings.class, addressName },
      secrets: this.certificates.map(({ secretName, namespace }) => ({ name: secretName, namespace: namespace.name })),
      routesFrom: this.routesFrom.map(({ name }) => name),
      challengesFrom: proved.map(({ namespace }) => namespace.name),
    };
  }

  private addRecords(cluster: GkeClusterBase, address: string): void {
    if (!this.settings.dns) return;
    const { zone, project = cluster.project, overwrite } = this.settings.dns;
    const lists = this.settings.dns.names
      ? [this.settings.dns.names]
      : this.certificates.map(({ options }) => options.dnsNames ?? []);
    if (lists.some(isToken)) {
      this.clashes.push(
        finding(
          "token-not-allowed",
          ["dns"],
          "A token stands for a certificate's `dnsNames`. List the names under `dns.names`.",
        ),
      );
      return;
    }
    const access = ClusterAccess.of(this, cluster);
    const byId = new Map(lists.flat().map((name) => [DnsRecord.idOf(access, { project, zone, name }), name]));
    for (const [id, name] of byId) {
      if (access.node.tryFindChild(id)) {
        const message = `Another gateway has the record of ${name}. Leave it out of \`dns.names\` for one of the two.`;
        this.clashes.push(finding("duplicate-name", ["dns"], message));
      } else {
        dependOn(new DnsRecord(access, id, { project, zone, name, address, overwrite }).resource, this.release);
      }
    }
  }

  private *findings(): Findings {
    const { cluster, settings, routesFrom } = this;
    yield* this.clashes;
    yield* this.namespace.findings();
    const isolated = routesFrom.filter(({ managed }) => managed?.settings.isolation).map(({ name }) => name);
    yield* classFindings(settings, cluster, asSet(isolated));
    yield* certificateListFindings(this.certificates, cluster, reachOf(settings.class) !== undefined);
    // A team may make its namespace later, so only a near miss is reported.
    for (const [index, { name, managed }] of (settings.routesFrom ? routesFrom : []).entries()) {
      const meant = managed ? undefined : nearestKey(name, NamespaceBase.namesOn(cluster));
      if (meant) {
        yield finding(
          "prerequisite-unproved",
          ["routesFrom", index],
          `No namespace here is named ${name}. Did you mean \`${meant}\`?`,
        );
      }
    }
  }
}
