import { plural } from "../core/wording";
import type { Diagnosis } from "../doctor/diagnosis";
import { type Examination, examine } from "../doctor/examine";
import type { Toleration } from "../kubernetes/scheduling/schema";
import { table } from "./table";

const listed = (items: readonly string[]): string => items.join(",") || "none";
const describeToleration = ({ key, value, effect }: Toleration): string =>
  `${key || "*"}${value ? `=${value}` : ""}:${effect || "*"}`;

function describeDiagnosis({ code, cause, fixes }: Diagnosis): string {
  return [`${cause} [${code}]`, ...fixes.map((fix, index): string => `  ${index + 1}. ${fix}`)].join("\n");
}

function asText({ context, pods, deployments, events, findings }: Examination): string {
  const tables = [
    [["POD", "STATUS", "NODE"], ...pods.map(({ name, status, node }): string[] => [name, status, node ?? "none"])],
    [
      ["DEPLOYMENT", "READY", "SELECTOR", "TOLERATIONS"],
      ...deployments.map(({ name, ready, nodeSelector, tolerations }): string[] => [
        name,
        ready,
        listed(Object.entries(nodeSelector).map((pair): string => pair.join("="))),
        listed(tolerations.map(describeToleration)),
      ]),
    ],
    [["POD", "SCHEDULING EVENT"], ...events.map(({ pod, message }): string[] => [pod, message])],
  ];
  const verdict = findings.length > 0 ? plural(findings.length, "finding") : "cert-manager is healthy";
  return [
    ...tables.filter((rows): boolean => rows.length > 1).map(table),
    ...findings.map(describeDiagnosis),
    `${context || "No context"}: ${verdict}`,
  ].join("\n\n");
}

export async function doctor(json: boolean): Promise<number> {
  const examination = await examine();
  const healthy = examination.findings.length === 0;
  console.log(json ? JSON.stringify({ healthy, ...examination }, null, 2) : asText(examination));
  return healthy ? 0 : 1;
}
