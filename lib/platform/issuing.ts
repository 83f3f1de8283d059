// The `issuers`, `certificates` and `gateways` of a stack. Each names the one before by its key.
import { TerraformOutput } from "cdktf";
import { Construct } from "constructs";
import type { CertManager } from "../cert-manager/cert-manager";
import { Certificate } from "../cert-manager/certificates/certificate";
import { Gateway } from "../cert-manager/gateways/gateway";
import type { Issuer } from "../cert-manager/issuers/issuer";
import { finding } from "../core/findings/findings";
import type { Dependency } from "../core/terraform/dependencies";
import { idFor } from "../core/terraform/names";
import { DEFAULT_CLASS, reachOf } from "../google/gateway/classes";
import type { PlatformGateway, PlatformStackProps } from "./props";
import { entriesOf, lookUp, type Sections } from "./sections";

export function addIssuers(
  { from, report }: Sections,
  props: PlatformStackProps,
  certManager: CertManager,
): Map<string, Issuer> {
  const issuers = new Map<string, Issuer>();
  const keyByName = new Map<string, string>();
  for (const [key, { name = key, ...options }] of entriesOf(props.issuers)) {
    // The two would have one construct id, so the second cannot even be built.
    const other = keyByName.get(`${options.namespace}/${name}`);
    if (other) {
      report(
        finding("duplicate-name", ["issuers", key], `The issuer \`${other}\` is named \`${name}\` too. Rename one.`),
      );
    } else keyByName.set(`${options.namespace}/${name}`, key);
    issuers.set(key, issuers.get(other ?? key) ?? from(["issuers", key], certManager.addIssuer(name, options)));
  }
  return issuers;
}

export function addCertificates(
  sections: Sections,
  props: PlatformStackProps,
  issuers: ReadonlyMap<string, Issuer>,
): Map<string, Certificate> {
  const scope = new Construct(sections.stack, "certificates");
  const certificates = new Map<string, Certificate>();
  for (const [key, { name = key, ...options }] of entriesOf(props.certificates)) {
    const path = ["certificates", key];
    const issuer = lookUp(sections, "issuers", issuers, options.issuer, [...path, "issuer"]);
    if (issuer) {
      certificates.set(key, sections.from(path, new Certificate(scope, idFor(key), { ...options, name, issuer })));
    }
  }
  return certificates;
}

export const isOfGke = (gateway: PlatformGateway): boolean => reachOf(gateway.class ?? DEFAULT_CLASS) !== undefined;

/** `controllers` are what may install another Gateway controller than GKE's. */
export function addGateways(
  sections: Sections,
  props: PlatformStackProps,
  built: ReadonlyMap<string, Certificate>,
  controllers: readonly Dependency[],
): Map<string, Gateway> {
  const scope = new Construct(sections.stack, "gateways");
  const gateways = new Map<string, Gateway>();
  // A certificate that is written and was not built has a finding of its own.
  const written = new Map(entriesOf(props.certificates));
  for (const [name, options] of entriesOf(props.gateways)) {
    const path = ["gateways", name];
    const certificates = options.certificates.flatMap((key, index) => {
      lookUp(sections, "certificates", written, key, [...path, "certificates", index]);
      return built.get(key) ?? [];
    });
    if (certificates.length === 0) continue;
    const dependsOn = isOfGke(options) ? [] : controllers;
    gateways.set(
      name,
      sections.from(path, new Gateway(scope, idFor(name), { ...options, name, certificates, dependsOn })),
    );
  }
  const addresses = [...gateways].flatMap(([name, { address }]) => (address ? [[name, address] as const] : []));
  if (addresses.length > 0) {
    new TerraformOutput(sections.stack, "gateway_addresses", { value: Object.fromEntries(addresses) });
  }
  return gateways;
}
