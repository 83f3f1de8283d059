// What cert-manager's own fields have in common, and what they refer to.
import { Fn } from "cdktf";
import * as z from "zod";
import { finding, type Findings, type Path } from "../core/findings/findings";
import { quote, suggest } from "../core/findings/wording";
import { valueAt } from "../core/key-paths";
import { withoutPassword } from "../core/passwords";
import { checked } from "../core/schema/building-blocks";
import { mapOf } from "../core/schema/foreign-fields";
import { encodeArgument } from "../core/terraform/text";
import { isToken } from "../core/terraform/tokens";
import type { ICluster } from "../kubernetes/cluster/cluster";
import { annotations, labels, objectName } from "../kubernetes/schema";
import { allClaims, claimOn } from "../kubernetes/secret/claims";
import { secretKey } from "../kubernetes/secret/schema";

const PEM = "-----BEGIN CERTIFICATE-----";

export const secretKeyRef = (): z.ZodType => mapOf({ "name!": objectName, "key!": secretKey });
/** For a field whose key has a default. */
export const secretRef = (): z.ZodType => mapOf({ "name!": objectName, key: secretKey });
export const serviceAccountRef = (): z.ZodType => mapOf({ "name!": objectName, audiences: [z.string()] });
export const metadataFields = (): z.ZodType => mapOf({ labels, annotations });

export const serverUrl = (): z.ZodType =>
  withoutPassword("A credential goes under `secrets`.").regex(/^https?:\/\/\S+$/, "Write an https:// URL.");

export const caBundle = (): z.ZodType =>
  checked(
    z.string(),
    (text) => !`${text}${Buffer.from(text, "base64").toString()}`.includes(PEM) && "Write PEM certificates.",
  );

/** cert-manager takes certificates in base64. A token stands for PEM text. */
export function inBase64(bundle: string | undefined): string | undefined {
  if (bundle === undefined) return undefined;
  if (isToken(bundle)) return Fn.base64encode(encodeArgument(bundle));
  return bundle.includes(PEM) ? Buffer.from(bundle).toString("base64") : bundle.replace(/\s/g, "");
}

export interface Reference {
  readonly path: Path;
  readonly name: string;
  readonly key?: string;
}

/** What the fields with such a name refer to. A webhook's `config` is its own affair. */
function* referencesIn(value: unknown, field: RegExp, path: Path = []): Iterable<Reference> {
  if (typeof value !== "object" || value === null || isToken(value)) return;
  for (const [key, inner] of Object.entries(value)) {
    const here = [...path, Array.isArray(value) ? Number(key) : key];
    if (field.test(key) && typeof valueAt(inner, ["name"]) === "string") yield { ...(inner as Reference), path: here };
    else if (key !== "config") yield* referencesIn(inner, field, here);
  }
}

export const secretsIn = (fields: unknown): Reference[] => [...referencesIn(fields, /[sS]ecretRef$|^credentialsRef$/)];
export const serviceAccountsIn = (fields: unknown): Reference[] => [...referencesIn(fields, /^serviceAccountRef$/)];

/** `reader` is such as "A ClusterIssuer". */
export function* secretFindings(reference: Reference, cluster: ICluster, namespace: string, reader: string): Findings {
  const { path, name, key } = reference;
  if (isToken(name)) return;
  const claim = claimOn(cluster, namespace, name);
  const where = `${reader} looks for the Secret \`${name}\` in the namespace \`${namespace}\``;
  if (!claim) {
    const other = allClaims(cluster).find((each) => each.name === name);
    yield other
      ? finding("wrong-namespace", path, `${where}, and ${other.writer} is in \`${other.namespace}\`. Move that.`)
      : finding(
          "prerequisite-unproved",
          path,
          `${where}. Write it under that namespace's \`secrets\`, or put it there yourself.`,
        );
  } else if (claim.provided && key !== undefined && !isToken(key) && !claim.provided.keys.includes(key)) {
    const message = `The Secret \`${name}\` has no key ${quote(key)}. ${suggest(key, claim.provided.keys)}`;
    yield finding("unknown-reference", [...path, "key"], message);
  }
}

/** A token may stand for the version, and `minor` is then unknown too. */
export function* newerFieldFindings(fields: unknown, paths: readonly Path[], minor: string | undefined): Findings {
  for (const path of minor === "1.20" ? paths : []) {
    if (valueAt(fields, path) === undefined) continue;
    const message = `cert-manager ${minor} would drop this field. Remove it, or install 1.21.`;
    yield finding("unsupported-version", path, message);
  }
}
