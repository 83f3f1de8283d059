// The issuers and the certificates.
import { API_GROUP } from "../../cert-manager/components";
import { LETS_ENCRYPT } from "../../cert-manager/issuers/acme";
import { rootLifetime } from "../../cert-manager/issuers/private-ca";
import { UserError } from "../../core/errors";
import { formatPath } from "../../core/findings/findings";
import { valueAt } from "../../core/key-paths";
import { isRecord } from "../../core/terraform/tokens";
import { credentialIn } from "./credentials";
import { type Draft, type Fields, isEmpty, pruned } from "./draft";
import { unusedKey } from "./keys";
import { isOfAStack, ownerOf, RELEASE_ANNOTATION, titleOf, withoutBookkeeping } from "./owners";
import type { Found, Survey } from "./survey";

interface Reference {
  readonly name: string;
  readonly kind?: string;
  readonly group?: string;
}

const SERVERS = new Map(Object.entries(LETS_ENCRYPT).map(([name, url]) => [url, name]));

function acmeFields(
  { privateKeySecretRef, solvers = [], server, ...rest }: Fields,
  issuer: string,
): Fields | undefined {
  const { name, key } = (privateKeySecretRef ?? {}) as Fields;
  return pruned({
    server: SERVERS.get(String(server)) ?? server,
    ...rest,
    accountSecretName: name === `${issuer}-acme-account` ? undefined : name,
    accountSecretKey: key,
    // An empty list stands for an empty selector, which means the same as none but is another spec.
    solvers: (solvers as Fields[]).map(({ selector, ...solver }) => ({
      ...(selector && isEmpty(selector) ? { dnsZones: [] } : (selector as object)),
      ...solver,
    })),
  });
}

/** The options of a private CA that a stack of ours has made, with the two objects that it made for its root. */
function privateCaOf(issuer: Found, found: Survey): { options: Fields; parts: Found[] } | undefined {
  const { name = "", annotations } = issuer.metadata ?? {};
  if (!isOfAStack(issuer) || valueAt(issuer.spec, ["ca", "secretName"]) !== `${name}-root-ca`) return undefined;
  const isPart = ({ metadata }: Found): boolean =>
    metadata?.name === `${name}-root-ca` &&
    metadata.annotations?.[RELEASE_ANNOTATION] === annotations?.[RELEASE_ANNOTATION];
  const [root, signer] = [found.certificates.find(isPart), found.issuers.find(isPart)];
  const { commonName, duration } = root?.spec ?? {};
  const options =
    pruned({
      commonName: commonName === name ? undefined : commonName,
      duration: duration === rootLifetime({}) ? undefined : duration,
    }) ?? {};
  return root && signer && { options, parts: [root, signer] };
}

export class Issuing {
  /** What each entry stands for, by its section and its key. */
  readonly sources = { issuers: new Map<string, Found>(), certificates: new Map<string, Found>() };
  private readonly issuerKeys = new Map<string, string>();

  constructor(
    private readonly found: Survey,
    private readonly draft: Draft,
  ) {
    const privateCas = new Map(found.issuers.map((issuer) => [issuer, privateCaOf(issuer, found)]));
    const parts = new Set([...privateCas.values()].flatMap((each) => each?.parts ?? []));
    for (const issuer of found.issuers.filter((each) => !parts.has(each))) {
      this.addIssuer(issuer, privateCas.get(issuer)?.options);
    }
    for (const certificate of found.certificates.filter((each) => !parts.has(each))) this.addCertificate(certificate);
  }

  /** An issuer's entry stays, as one that someone else manages, since certificates may name it. */
  leave(section: keyof Issuing["sources"], key: string, why: string): void {
    const [entries, source] = [this.draft.section(section), this.sources[section].get(key)];
    if (!source) throw new UserError(`No config was written, since ${section}.${key} cannot be expressed: ${why}`);
    this.draft.leftAlone.set(titleOf(source), why);
    this.sources[section].delete(key);
    const { name, namespace } = entries[key] ?? {};
    if (section === "issuers") entries[key] = { ...pruned({ name, namespace }), asFound: true, existing: {} };
    else Reflect.deleteProperty(entries, key);
  }

  private isFree(object: Found): boolean {
    const secret = credentialIn({ spec: object.spec, annotations: withoutBookkeeping(object.metadata?.annotations) });
    const obstacle = ownerOf(object, this.found) ?? (secret && `${formatPath(secret)} holds a credential`);
    if (obstacle) this.draft.leftAlone.set(titleOf(object), obstacle);
    return !obstacle;
  }

  /** Under its name, or where that is taken, under its namespace and its name. */
  private put(section: string, name: string, namespace: string | undefined, fields: Fields): string {
    const entries = this.draft.section(section);
    const key = unusedKey(entries, Object.hasOwn(entries, name) && namespace ? `${namespace}.${name}` : name);
    entries[key] = { ...pruned({ name: key === name ? undefined : name, namespace }), ...fields };
    return key;
  }

  private addIssuer(issuer: Found, privateCa: Fields | undefined): void {
    if (!this.isFree(issuer)) return;
    const { name = "", namespace } = issuer.metadata ?? {};
    const { acme, ...rest } = issuer.spec ?? {};
    const fields = privateCa
      ? { privateCa }
      : { asFound: true, ...(isRecord(acme) && { acme: acmeFields(acme, name) }), ...rest };
    const key = this.put("issuers", name, namespace, fields);
    this.issuerKeys.set(`${API_GROUP} ${issuer.kind} ${namespace} ${name}`, key);
    this.sources.issuers.set(key, issuer);
  }

  private issuerKey({ name, kind: givenKind, group: givenGroup }: Reference, from: string): string {
    const [kind, group] = [givenKind || "Issuer", givenGroup || API_GROUP];
    const namespace = kind.includes("Cluster") ? undefined : from;
    const identity = `${group} ${kind} ${namespace} ${name}`;
    const existing = group === API_GROUP ? {} : { kind, group };
    const key = this.issuerKeys.get(identity) ?? this.put("issuers", name, namespace, { asFound: true, existing });
    this.issuerKeys.set(identity, key);
    return key;
  }

  private addCertificate(certificate: Found): void {
    if (!this.isFree(certificate)) return;
    const { name = "", namespace = "", labels, annotations } = certificate.metadata ?? {};
    const { issuerRef, secretName, ...spec } = certificate.spec ?? {};
    const fields = pruned({
      issuer: this.issuerKey(issuerRef as Reference, namespace),
      secretName: secretName === name ? undefined : secretName,
      ...spec,
      labels: withoutBookkeeping(labels),
      annotations: withoutBookkeeping(annotations),
    });
    this.sources.certificates.set(this.put("certificates", name, namespace, fields ?? {}), certificate);
  }
}
