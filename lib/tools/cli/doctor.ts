import { plural } from "../../core/findings/wording";
import type { Toleration } from "../../kubernetes/props";
import { type Examination, examine } from "../doctor/examine";
import type { Finding } from "../doctor/finding";
import { table } from "./table";

const listed = (items: readonly string[]): string => items.join(",") || "none";
const describeToleration = ({ key, value, effect }: Toleration): string =>
  `${key || "*"}${value ? `=${value}` : ""}:${effect || "*"}`;

function describeFinding({ code, cause, fixes }: Finding): string {
  return [`${cause} [${code}]`, ...fixes.map((fix, index) => `  ${index + 1}. ${fix}`)].join("\n");
}

function asText({ context, pods, deployments, events, certificates, findings }: Examination): string {
  const tables = [
    [["POD", "STATUS", "NODE"], ...pods.map(({ name, status, node }) => [name, status, node ?? "none"])],
    [
      ["DEPLOYMENT", "READY", "SELECTOR", "TOLERATIONS"],
      ...deployments.map(({ name, ready, nodeSelector, tolerations }) => [
        name,
        ready,
        listed(Object.entries(nodeSelector).map((pair) => pair.join("="))),
        listed(tolerations.map(describeToleration)),
      ]),
    ],
    [["POD", "SCHEDULING EVENT"], ...events.map(({ pod, message }) => [pod, message])],
    [
      ["CERTIFICATE", "DAYS LEFT", "RENEWAL", "ISSUER"],
      ...certificates.map(({ name, daysLeft, renewalTime, issuer, staging }) => [
        name,
        daysLeft === null ? "not issued" : daysLeft < 0 ? "expired" : String(daysLeft),
        renewalTime?.slice(0, 10) ?? "none",
        staging ? `${issuer} (STAGING: no browser trusts it)` : issuer,
      ]),
    ],
  ];
  const verdict = findings.length > 0 ? plural(findings.length, "finding") : "cert-manager is healthy";
  return [
    ...tables.filter((rows) => rows.length > 1).map(table),
    ...findings.map(describeFinding),
    `${context || "No context"}: ${verdict}`,
  ].join("\n\n");
}

export async function doctor(json: boolean): Promise<number> {
  const examination = await examine();
  const healthy = examination.findings.length === 0;
  console.log(json ? JSON.stringify({ healthy, ...examination }, null, 2) : asText(examination));
  return healthy ? 0 : 1;
}
