// Holds the schema against cert-manager's own CRDs, field by field and in both directions.
import { readdirSync, readFileSync } from "node:fs";
import { parse } from "yaml";
import { pathOf } from "../../../harness/walk/configs";
import { branchFor, childSchema } from "../../../lib/core/schema/walk";
import { certificateEntry, issuerEntry } from "../../../lib/platform/entries";
import { describeWith } from "../../support/sandbox";

/** The fields that have another name in the file. */
const RENAMED = [
  [/^acme\.privateKeySecretRef\.name$/, "acme.accountSecretName"],
  [/^acme\.privateKeySecretRef\.key$/, "acme.accountSecretKey"],
  [/^(acme\.solvers\.0)\.selector\b/, "$1"],
  [/^issuerRef\..*/, "issuer"],
] as const;

/** Ours, where they stand for cert-manager's fields or for none. */
const OUR_OWN =
  /^(name|namespace|issuer|labels|annotations|deletionProtection|asFound|privateCa|existing)\b|\.(cloudDns|ingressClass|gateway)\b/;

function specOf(plural) {
  const folder = process.env.CERT_MANAGER_SCHEMAS;
  const crd = parse(
    readFileSync(`${folder}/${readdirSync(folder).sort().at(-1)}/crds/cert-manager.io_${plural}.yaml`, "utf8"),
  );
  return crd.spec.versions[0].schema.openAPIV3Schema.properties.spec;
}

function leavesOf(node, path = []) {
  if (node.items) return leavesOf(node.items, [...path, 0]);
  if (!node.properties)
    return [{ path: RENAMED.reduce((text, [from, to]) => text.replace(from, to), path.join(".")), node }];
  return Object.entries(node.properties).flatMap(([key, inner]) => leavesOf(inner, [...path, key]));
}

/** A map that takes any key takes the rest of the path too. */
function schemaAt(schema, [key, ...rest]: (string | number)[]) {
  if (key === undefined || !schema) return schema;
  const { catchall } = branchFor(schema, "map").def as { catchall?: { def: { type: string } } };
  const child = childSchema(schema, key);
  return child ? schemaAt(child, rest) : catchall?.def.type === "unknown" ? catchall : undefined;
}

function keysOf(schema, path = []) {
  const { def } = branchFor(schema, "map") as any; // eslint-disable-line @typescript-eslint/no-explicit-any
  if (def.type === "array") return keysOf(def.element, [...path, 0]);
  if (def.type !== "object") return [path.join(".")];
  return Object.entries(def.shape).flatMap(([key, inner]) => keysOf(inner, [...path, key]));
}

describeWith(["CERT_MANAGER_SCHEMAS"], "cert-manager's CRDs", () => {
  describe.each([
    ["clusterissuers", issuerEntry, 300],
    ["issuers", issuerEntry, 300],
    ["certificates", certificateEntry, 50],
  ])("%s", (plural, entry, atLeast) => {
    const at = (path) => schemaAt(entry, pathOf(path));

    test("every field has a way in", () => {
      const leaves = leavesOf(specOf(plural));
      expect(leaves.length).toBeGreaterThan(atLeast);
      expect(leaves.map(({ path }) => path).filter((path) => !at(path))).toEqual([]);
    });

    test("every choice is taken", () => {
      const choices = leavesOf(specOf(plural)).flatMap(({ path, node }) =>
        (node.enum ?? []).map((value) => [path, value]),
      );
      expect(choices.length).toBeGreaterThan(5);
      expect(choices.filter(([path, value]) => !at(path).safeParse(value).success)).toEqual([]);
    });

    test("no key of ours would be dropped", () => {
      const fields = leavesOf(specOf(plural)).map(({ path }) => `${path}.`);
      const isKnown = (key) => OUR_OWN.test(key) || fields.some((field) => field.startsWith(`${key}.`));
      expect(keysOf(entry).filter((key) => !isKnown(key))).toEqual([]);
    });
  });
});
