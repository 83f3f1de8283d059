// A path in a file is relative to that file, so it is rebased before the file is merged with any other.
import { existsSync } from "node:fs";
import * as path from "node:path";
import { valueAt } from "../../core/key-paths";
import { isAnchored } from "../../core/terraform/paths";
import { isRecord } from "../../core/terraform/tokens";
import { isRemoteChart } from "../../kubernetes/helm/chart-source";

/** The keys that hold a path. `*` is any name, or any entry of a list. */
const PATH_KEYS = [
  "existingCluster.kubeconfig.path",
  "certManager.chart",
  "certManager.imagePullSecrets.*.dockerConfigFile",
  "namespaces.*.secrets.*.*.file",
  "charts.*.chart",
  "charts.*.imagePullSecrets.*.dockerConfigFile",
  "objects.*",
];

function holdersAt(value: unknown, [step, ...rest]: readonly string[]): unknown[] {
  if (step === undefined) return [value];
  const inner = step === "*" && typeof value === "object" ? Object.values(value ?? {}) : [valueAt(value, [step])];
  return inner.flatMap((each) => holdersAt(each, rest));
}

/** Changes `data`, which has not been checked yet and may hold anything. */
export function rebasePaths(data: unknown, folder: string): void {
  for (const steps of PATH_KEYS.map((key) => key.split("."))) {
    const last = steps.at(-1) as string;
    for (const holder of holdersAt(data, steps.slice(0, -1)).filter(isRecord)) {
      for (const key of last === "*" ? Object.keys(holder) : [last]) {
        const file = holder[key];
        if (typeof file !== "string" || !file.trim() || isAnchored(file) || isRemoteChart(file)) continue;
        // A chart may be a name in a repository that another file gives, so only `chartSource` can tell.
        if (key === "chart" && !file.includes("/") && !existsSync(path.join(folder, file))) continue;
        if (key === "chart" && holder.repository !== undefined) continue;
        holder[key] = path.join(folder, file);
      }
    }
  }
}
