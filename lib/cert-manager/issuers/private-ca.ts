import * as z from "zod";
import { defaulted, named, onChange, optional } from "../../core/schema/building-blocks";
import { withDefaults } from "../../core/schema/defaults";
import { DeletionGuard } from "../../core/terraform/deletion-guard";
import { isToken } from "../../core/terraform/tokens";
import { API_VERSION } from "../components";
import { duration } from "../duration";
import type { IIssuer } from "../interfaces";
import { COMMON_NAME_LIMIT, commonName } from "../names";
import type { PrivateCaOptions, PrivateCaSettings } from "../props";
import { type IssuerKind, NO_KIND } from "./kind";

const ADVICE = "to_drop_or_rename_a_private_CA_first_deploy_it_with_deletionProtection_false";

const privateCaOptions = z.strictObject({
  commonName: onChange(
    "stops at plan",
    optional(commonName, "The common name of the root certificate.", "the issuer's name"),
  ),
  duration: defaulted(duration("1h"), "The root's lifetime. It keeps its key when it is renewed.", "87600h"),
});

function rootName(options: PrivateCaOptions, { name }: IIssuer): string {
  return options.commonName ?? (isToken(name) ? name : name.slice(0, COMMON_NAME_LIMIT));
}

export const rootLifetime = (options: PrivateCaOptions): string =>
  withDefaults<PrivateCaSettings>(privateCaOptions, options).duration;

export const privateCaIssuer: IssuerKind<PrivateCaOptions> = {
  schema: optional(
    named("PrivateCaOptions", privateCaOptions),
    "Signs with a self-signed root that is made in the cluster, as the Secret `NAME-root-ca`.",
  ),
  secret: (_, name) => ({ name: `${name}-root-ca` }),
  spec: (_, { secretName }) => ({ ca: { secretName } }),
  signer: (options, issuer) => `the private CA ${rootName(options, issuer)}`,

  guard(issuer) {
    const { settings, certManager, release, secretNamespace, secretName } = issuer;
    const protect = settings.deletionProtection ?? certManager.cluster.deletionProtection;
    new DeletionGuard(issuer, "guard", {
      advice: ADVICE,
      protect,
      after: release,
      identity: `${secretNamespace}/${secretName}`,
    });
  },

  prepare(options, issuer, objects) {
    const name = issuer.secretName as string;
    const metadata = { name, namespace: issuer.secretNamespace };
    const spec = {
      isCA: true,
      commonName: rootName(options, issuer),
      duration: rootLifetime(options),
      secretName: name,
      // The default is a new key at each renewal, which would orphan every certificate signed so far.
      privateKey: { algorithm: "ECDSA", size: 256, rotationPolicy: "Never" },
      issuerRef: { ...issuer.reference, name, kind: "Issuer" },
    };
    objects.add({ apiVersion: API_VERSION, kind: "Issuer", metadata, spec: { ...NO_KIND, selfSigned: {} } });
    objects.add({ apiVersion: API_VERSION, kind: "Certificate", metadata, spec });
  },
};
