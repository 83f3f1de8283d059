import { Construct } from "constructs";
import { RELEASE_NAME } from "../cert-manager/components";
import { finding } from "../core/findings/findings";
import type { Dependency } from "../core/terraform/dependencies";
import { idFor } from "../core/terraform/names";
import { HelmChart } from "../kubernetes/helm/helm-chart";
import type { PlatformChart, PlatformStackProps } from "./props";
import { entriesOf, lookUp, type Sections } from "./sections";

/** The `charts` of a stack. Each comes after `first`, and after those that it names. */
export function addCharts(
  sections: Sections,
  entries: PlatformStackProps["charts"] = {},
  first: readonly (Dependency | undefined)[],
): Map<string, HelmChart> {
  const scope = new Construct(sections.stack, "charts");
  const all = new Map(entriesOf(entries));
  const charts = new Map<string, HelmChart>();

  function add(name: string, { after = [], ...options }: PlatformChart, waiting: readonly string[]): void {
    if (charts.has(name)) return;
    const trail = [...waiting, name];
    const before = after.map((key, index) => {
      const path = ["charts", name, "after", index];
      const entry = lookUp(sections, "charts", all, key, path);
      if (trail.includes(key)) {
        const circle = [...trail.slice(trail.indexOf(key)), key].join(" after ");
        sections.report(
          finding("conflicting-settings", path, `These charts wait for each other: ${circle}. Remove one \`after\`.`),
        );
      } else if (entry) add(key, entry, trail);
      return charts.get(key)?.release;
    });
    const chart = new HelmChart(scope, idFor(name), {
      ...options,
      name,
      cluster: sections.cluster,
      dependsOn: [...first, ...before],
    });
    charts.set(name, sections.from(["charts", name], chart));
  }

  for (const [name, entry] of all) {
    if (name !== RELEASE_NAME) add(name, entry, []);
    else {
      sections.report(
        finding(
          "conflicting-settings",
          ["charts", name],
          "cert-manager has a key of its own. Write its settings under `certManager`.",
        ),
      );
    }
  }
  return charts;
}
