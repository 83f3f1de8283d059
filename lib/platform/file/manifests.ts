// A file of Kubernetes manifests, read as kubectl reads it and within the limits of a config.
import { LineCounter } from "yaml";
import * as z from "zod";
import { finding, type Finding, formatPath } from "../../core/findings/findings";
import { valueAt } from "../../core/key-paths";
import { shapeFindings } from "../../core/schema/shape";
import { withHome } from "../../core/terraform/paths";
import { asLiterals } from "../../core/terraform/text";
import type { KubernetesObject } from "../../kubernetes/helm/custom-objects";
import { manifest } from "../entries";
import { FileError } from "./file-error";
import { parseTrees, readText } from "./syntax";
import { ValueReader } from "./values";

export interface Manifests {
  readonly objects: readonly KubernetesObject[];
  /** With any of these there are no objects. */
  readonly findings: readonly Finding[];
}

export function readManifests(file: string): Manifests {
  const lines = new LineCounter();
  const objects: unknown[] = [];
  const findings: Finding[] = [];
  const report = ({ code, path, message }: Finding, offset: number): void => {
    const place = `${file}:${Math.max(1, lines.linePos(offset).line)}${path.length > 0 ? ` ${formatPath(path)}` : ""}`;
    findings.push(finding(code, [], `${place}: ${message}`));
  };
  try {
    for (const tree of parseTrees(readText(withHome(file)), lines)) {
      const reader = new ValueReader(tree, true);
      const document = reader.read(manifest);
      for (const each of reader.findings) report(each, each.offset);
      // `kubectl get` prints several objects as one List.
      const isList = valueAt(document, ["kind"]) === "List";
      const schema = isList ? z.looseObject({ items: z.array(manifest) }) : manifest;
      for (const each of shapeFindings(schema, document, false)) report(each, reader.placeOf(each.path).offset);
      objects.push(...[isList ? valueAt(document, ["items"]) : document].flat());
    }
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    report(finding(error.code, [], error.message), error.offset);
  }
  if (findings.length === 0 && objects.length === 0) {
    report(finding("unreadable-file", [], "The file holds no object. To have none, remove the entry."), 0);
  }
  return { objects: findings.length > 0 ? [] : (asLiterals(objects) as KubernetesObject[]), findings };
}
