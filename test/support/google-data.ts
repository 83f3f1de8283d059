// Google's own descriptions of its APIs, and answers that real GKE gave. They are read from the folder GOOGLE_DATA.
import { readdirSync, readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { isRecord, mapValues } from "../../lib/core/terraform/tokens";

const read = (file) => readFileSync(`${process.env.GOOGLE_DATA}/${file}`, "utf8");
const DOCUMENTS = {
  kms: "cloudkms.v1",
  resourcemanager: "cloudresourcemanager.v1",
  monitoring: "monitoring.v3",
  orgpolicy: "orgpolicy.v2",
};
const documents = new Map();

const methodsIn = ({ methods = {}, resources = {} }) => [
  ...Object.values(methods),
  ...Object.values(resources).flatMap(methodsIn),
];

function documentOf(api) {
  if (!documents.has(api)) {
    const document = JSON.parse(read(`discovery/${DOCUMENTS[api] ?? `${api}.v1`}.json`));
    const methods = methodsIn(document).map((method) => {
      const path = (method.flatPath ?? method.path)
        .replace(/^(dns\/)?v\d\//, "")
        .replace(/^\{v\dId\}\/\{v\dId1\}/, "projects/{id}");
      return { ...method, pattern: new RegExp(`^${method.httpMethod} ${path.replace(/\{[^}]+\}/g, "[^/:]+")}$`) };
    });
    documents.set(api, { schemas: document.schemas, methods });
  }
  return documents.get(api);
}

function methodOf(call) {
  const [, api, line] = /^(\w+) (.*)$/.exec(call);
  const { schemas, methods } = documentOf(api);
  return { schemas, method: methods.find(({ pattern }) => pattern.test(line)) };
}

/** JSON for protocol buffers takes a number for a long integer, which Google itself sends as text. */
function* mismatches(schemas, given, value, path) {
  const schema = given.$ref ? schemas[given.$ref] : given;
  const type = Array.isArray(value) ? "array" : typeof value;
  if (value === null || schema.type === "any") return;
  if (type === "number" ? !/integer|number/.test(schema.type) && !/int64/.test(schema.format) : type !== schema.type) {
    yield `${path} is of the type ${type}, and not ${schema.type}`;
  } else if (schema.enum && !schema.enum.includes(value)) yield `${path} cannot be ${JSON.stringify(value)}`;
  else if (type === "array") for (const item of value) yield* mismatches(schemas, schema.items, item, `${path}[]`);
  else if (type === "object") {
    for (const [key, inner] of Object.entries(value)) {
      const field = schema.properties?.[key] ?? schema.additionalProperties;
      if (field) yield* mismatches(schemas, field, inner, `${path}.${key}`);
      else yield `${path} has no field ${key}`;
    }
  }
}

export const exchangesSoFar = () =>
  readFileSync(process.env.GOOGLE_EXCHANGES, "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** What the discovery documents have against a call and its answer. */
export function objectionsTo({ call, request, answer }) {
  const { schemas, method } = methodOf(call);
  if (!method) return [`There is no method for ${call}`];
  const none = { type: "object" };
  return [
    ...mismatches(schemas, method.request ?? none, request, `${method.id} request`),
    ...mismatches(schemas, method.response ?? none, answer, `${method.id} answer`),
  ];
}

let permissionsByMethod;

/** Those that the crawled map has for the call. It is not complete. */
export function permissionsOf(call) {
  permissionsByMethod ??= Object.assign(
    {},
    ...Object.values<{ methods: object }>(JSON.parse(read("iam/map.json")).api).map(({ methods }) => methods),
  );
  return (permissionsByMethod[methodOf(call).method?.id]?.permissions ?? []).map(({ name }) => name);
}

/** A cluster or a pool without the fields that only the beta API has. */
export function asV1(value, given) {
  const { schemas } = documentOf("container");
  const { properties, items } = given.$ref ? schemas[given.$ref] : given;
  if (Array.isArray(value)) return value.map((item) => asV1(item, items));
  if (!properties) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, inner]) => (properties[key] ? [[key, asV1(inner, properties[key])]] : [])),
  );
}

/** What all the values have in common. Text with a placeholder is of one recording alone. */
function commonTo([first, ...others]: unknown[]) {
  if (!isRecord(first))
    return others.every((each) => isDeepStrictEqual(each, first)) && !JSON.stringify(first)?.includes("${")
      ? first
      : undefined;
  if (!others.every(isRecord)) return undefined;
  return mapValues(
    Object.fromEntries(Object.keys(first).map((key) => [key, [first, ...others].map((each) => each[key])])),
    commonTo,
  );
}

/** The fields that real GKE filled in alike in every recording: of a cluster, and of a pool. */
export function recordedDefaults() {
  const clusters = readdirSync(`${process.env.GOOGLE_DATA}/recorded`).map((name) => {
    const exchange = read(`recorded/${name}`)
      .split("\n---\n")
      .find((text) => /^GET \S+\/clusters\/[^/]+\?[^]*\n200 OK\n/.test(text.trim()));
    // These two only repeat the request.
    return {
      ...JSON.parse(exchange.slice(exchange.indexOf("\n{"))),
      initialNodeCount: undefined,
      resourceLabels: undefined,
    };
  });
  return JSON.parse(
    JSON.stringify({ cluster: commonTo(clusters), pool: commonTo(clusters.map(({ nodePools }) => nodePools[0])) }),
  );
}

/** Each recording's cluster as it was last described, with the pool that was added to it, if there was one. */
export function recordedClusters() {
  return readdirSync(`${process.env.GOOGLE_DATA}/recorded`).map((name) => {
    const text = read(`recorded/${name}`)
      .replaceAll("${projectId}", "demo-project")
      .replace(/\$\{\w+\}/g, "1");
    const lastAnswer = (path) => {
      const exchange = text
        .split("\n---\n")
        .findLast((each) => new RegExp(`^GET \\S+${path}\\?[^]*\\n200 OK\\n`).test(each.trim()));
      return exchange && JSON.parse(exchange.slice(exchange.indexOf("\n{")));
    };
    const [cluster, pool] = [lastAnswer("/clusters/[^/]+"), lastAnswer("/nodePools/[^/]+")];
    const nodePools = [...cluster.nodePools.filter((each) => each.name !== pool?.name), ...(pool ? [pool] : [])];
    return [name, { ...cluster, nodePools }] as const;
  });
}
