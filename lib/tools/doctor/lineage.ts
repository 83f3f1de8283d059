// What belongs to a certificate: its issuer, its orders and their challenges.
import { API_GROUP } from "../../cert-manager/components";
import { groupBy } from "../../core/group-by";
import { type CustomObject, nameOf, type Snapshot } from "./snapshot";

const CERTIFICATE_NAME = `${API_GROUP}/certificate-name`;
const REVISION = `${API_GROUP}/certificate-revision`;

export class Lineage {
  /** By kind and name, such as "Issuer shop/team". */
  readonly issuers = new Map<string, CustomObject>();
  private readonly orders: Map<string, CustomObject[]>;
  private readonly challenges: Map<string, CustomObject[]>;

  constructor({ issuers, clusterIssuers, orders = [], challenges = [] }: Snapshot) {
    for (const [kind, list = []] of Object.entries({ Issuer: issuers, ClusterIssuer: clusterIssuers })) {
      for (const issuer of list) this.issuers.set(`${kind} ${nameOf(issuer)}`, issuer);
    }
    // A name proves nothing: the challenges of `web-api` start with `web-` too.
    this.orders = groupBy(
      orders,
      ({ metadata }) => `${metadata?.namespace}/${metadata?.annotations?.[CERTIFICATE_NAME]}`,
    );
    this.challenges = groupBy(challenges, ({ metadata }) => metadata?.ownerReferences?.[0]?.uid ?? "");
  }

  /** Its key among `issuers`, if it is of cert-manager's own kinds. */
  issuerNameOf({ spec, metadata }: CustomObject): string | undefined {
    const { name, kind, group } = spec?.issuerRef ?? {};
    if (group && group !== API_GROUP) return undefined;
    return kind === "ClusterIssuer" ? `${kind} ${name}` : `Issuer ${metadata?.namespace}/${name}`;
  }

  challengesOf(certificate: CustomObject): CustomObject[] {
    return (this.orders.get(nameOf(certificate)) ?? []).flatMap(
      ({ metadata }) => this.challenges.get(metadata?.uid ?? "?") ?? [],
    );
  }

  /** The ACME server that signed what its Secret holds. Its order says so, where the issuer may have changed since. */
  serverOf(certificate: CustomObject): string | undefined {
    const revision = String(certificate.status?.revision);
    const order = this.orders
      .get(nameOf(certificate))
      ?.find(({ metadata }) => metadata?.annotations?.[REVISION] === revision);
    return order?.status?.url ?? this.issuers.get(this.issuerNameOf(certificate) ?? "")?.spec?.acme?.server;
  }
}
