import { GoogleProvider } from "@cdktf/provider-google/lib/provider";
import { App, TerraformStack, Testing } from "cdktf";
import { parse } from "yaml";
import { formatPath } from "../../lib/core/findings/findings";
import { withPlacement } from "../../lib/tools/cli/check";
import { inspect } from "../../lib/tools/cli/targets";
import { fileWith, folderWith } from "./cli";

/** The verdict on a config, given as an object or as a file's content. */
export function check(config) {
  const [report] = withPlacement(inspect(fileWith(config)));
  const findings = report.findings.map((finding) => ({ ...finding, path: formatPath(finding.path) }));
  return { ...report, findings, errors: findings.filter(({ severity }) => severity === "error") };
}

/** The Terraform config of a file's stack, which must have no error. */
export function synth(config) {
  const { stack, errors } = check(config);
  expect(errors).toEqual([]);
  return JSON.parse(Testing.synth(stack));
}

/** A stack of the user's own, with the google provider at this version, or as its bindings pin it. */
export function ownStack(version = "~> 7.30") {
  const stack = new TerraformStack(new App({ outdir: folderWith() }), "own");
  new GoogleProvider(stack, "google");
  if (version) stack.addOverride("terraform.required_providers.google.version", version);
  return stack;
}

/** Synthesizes with every rule on. */
export const synthStack = (stack) => JSON.parse(Testing.synth(stack, true));

export const all = (terraform, type) => Object.values<any>(terraform.resource[type] ?? {}); // eslint-disable-line @typescript-eslint/no-explicit-any

export function only(terraform, type) {
  expect(all(terraform, type)).toHaveLength(1);
  return all(terraform, type)[0];
}

/** A reference to another resource stays in it as text. */
const valuesOf = ({ values }) => parse(values[0].replace(/\$\{jsonencode\(("[^"]*")\)\}/g, "$1"));

export const chartValues = (terraform) =>
  valuesOf(all(terraform, "helm_release").find(({ name }) => name === "cert-manager"));

/** The custom objects of every release, by kind and name. */
export function objectsOf(terraform) {
  const objects = all(terraform, "helm_release")
    .filter(({ name }) => name !== "cert-manager")
    .flatMap((release) => valuesOf(release).objects ?? []);
  return Object.fromEntries(objects.map((object) => [`${object.kind}/${object.metadata.name}`, object]));
}
