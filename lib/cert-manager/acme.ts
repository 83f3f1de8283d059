import { Fn } from "cdktf";
import { encodeArgument } from "../core/encode";
import { asSet, holdsToken, isToken, mapStrings } from "../core/tokens";
import type { AcmeSettings, SolverSettings } from "./issuer-options";

const LETS_ENCRYPT = {
  production: "https://acme-v02.api.letsencrypt.org/directory",
  staging: "https://acme-staging-v02.api.letsencrypt.org/directory",
};

export function serverUrl({ server }: AcmeSettings): string {
  if (isToken(server)) return Fn.lookup(LETS_ENCRYPT, encodeArgument(server), encodeArgument(server)) as string;
  return server === "production" || server === "staging" ? LETS_ENCRYPT[server] : server;
}

export function isLetsEncrypt(acme: AcmeSettings): boolean {
  return Object.values(LETS_ENCRYPT).includes(serverUrl(acme));
}

const plain = (name: string): string => (isToken(name) ? name : name.toLowerCase().replace(/\.$/, ""));

/** Whether the solver's selector lets it prove the name. As in cert-manager, a name must pass both of its lists. */
export function covers({ dnsZones = [], dnsNames = [] }: SolverSettings, name: string): boolean {
  if (holdsToken([dnsZones, dnsNames])) return true;
  const inZone = dnsZones.some((zone): boolean => `.${plain(name)}`.endsWith(`.${plain(zone)}`));
  return (inZone || dnsZones.length === 0) && (dnsNames.map(plain).includes(plain(name)) || dnsNames.length === 0);
}

export interface SolverContext {
  /** The pod spec of HTTP-01 solvers, which the chart's scheduling does not reach. */
  readonly pod: object;
  readonly project: string | undefined;
}

function solverSpec({ cloudDns, http01, dnsZones, dnsNames }: SolverSettings, { pod, project }: SolverContext): object {
  const list = (names?: string[]): string[] | undefined =>
    names?.length ? asSet(mapStrings(names, plain)) : undefined;
  const selector = (dnsZones ?? dnsNames) && { dnsZones: list(dnsZones), dnsNames: list(dnsNames) };
  if (cloudDns) {
    // With the zone's name, cert-manager never lists the project's zones, so rights on that zone are enough.
    return { selector, dns01: { cloudDNS: { project: cloudDns.project ?? project, hostedZoneName: cloudDns.zone } } };
  }
  // The default, NodePort, opens a port on every node, and quotas often forbid it.
  const common = { serviceType: "ClusterIP", podTemplate: { spec: pod } };
  const { gateway, ingressClass } = http01 ?? {};
  if (gateway === undefined) return { selector, http01: { ingress: { ...common, ingressClassName: ingressClass } } };
  const [name, namespace] = typeof gateway === "string" ? gateway.split("/").reverse() : [];
  const parent = { kind: "Gateway", ...(typeof gateway === "string" ? { name, namespace } : gateway) };
  return { selector, http01: { gatewayHTTPRoute: { ...common, parentRefs: [parent] } } };
}

export function acmeSpec(acme: AcmeSettings, accountSecret: string, context: SolverContext): object {
  const { caBundle } = acme;
  const base64 = (text: string): string =>
    isToken(text) ? Fn.base64encode(encodeArgument(text)) : Buffer.from(text).toString("base64");
  return {
    server: serverUrl(acme),
    email: acme.email,
    caBundle: caBundle && base64(caBundle),
    privateKeySecretRef: { name: accountSecret },
    solvers: acme.solvers.map((solver): object => solverSpec(solver, context)),
  };
}
