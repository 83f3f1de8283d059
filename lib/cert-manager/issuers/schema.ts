import * as z from "zod";
import { asFound, atSynth, exactlyOne, named, onChange, optional } from "../../core/schema/building-blocks";
import { type Chosen, chosenKind } from "../../core/schema/kinds";
import { mapValues } from "../../core/terraform/tokens";
import { objectName } from "../../kubernetes/schema";
import type { IssuerFields } from "../props";
import { acmeIssuer } from "./acme";
import { caIssuer } from "./ca";
import { existingIssuer } from "./existing";
import type { IssuerKind } from "./kind";
import { privateCaIssuer } from "./private-ca";
import { selfSignedIssuer } from "./self-signed";
import { vaultIssuer } from "./vault";
import { venafiIssuer } from "./venafi";

type KindKey = Exclude<keyof IssuerFields, "deletionProtection" | "asFound">;

const ISSUER_KINDS: { readonly [K in KindKey]: IssuerKind<NonNullable<IssuerFields[K]>> } = {
  selfSigned: selfSignedIssuer,
  privateCa: privateCaIssuer,
  ca: caIssuer,
  acme: acmeIssuer,
  vault: vaultIssuer,
  venafi: venafiIssuer,
  existing: existingIssuer,
};

/** Leaves room for the suffixes of the objects that are named after an issuer. */
export const issuerName = objectName.max(230);

/** `added` are the keys that a file has for what a construct takes as props of its own. */
export function issuerSchema(name: string, added: Readonly<Record<string, z.ZodType>> = {}): z.ZodObject {
  const keys = z.strictObject({
    ...added,
    ...mapValues<{ schema: z.ZodType }, z.ZodType>(ISSUER_KINDS, ({ schema }) => schema),
    asFound: onChange(
      "in place",
      asFound(
        "Sends it and its certificates to the cluster as they are written: no solver gets our scheduling or identity, and no CA our `rotationPolicy`.",
      ),
      "cert-manager may issue its certificates again.",
    ),
    deletionProtection: optional(
      atSynth(z.boolean()),
      "Stops any plan that would delete a private CA. To drop or rename one, deploy `false` first.",
      "the cluster's",
    ),
  });
  return named(name, exactlyOne(keys, Object.keys(ISSUER_KINDS)));
}

export const issuerOptions = issuerSchema("IssuerOptions");

export const issuerKindOf = (issuer: IssuerFields): Chosen<IssuerKind<unknown>> =>
  chosenKind<IssuerKind<unknown>>(ISSUER_KINDS, issuer);
