// Settings that do nothing beside the others.
import { finding, type Findings } from "../../core/findings/findings";
import type { ClusterTraits } from "../../kubernetes/cluster/connection";
import { CHART_COMPONENTS } from "../components";
import type { InstallSettings } from "./settings";

const OF_AN_INSTALL = ["version", "chart", "imageRegistry", ...CHART_COMPONENTS] as const;

export function* settingFindings(settings: InstallSettings, hasIssuers: boolean, traits: ClusterTraits): Findings {
  if (settings.enabled === false && hasIssuers) {
    const message =
      "While cert-manager is off, its issuers and certificates are removed. Their Secrets stay, and are not renewed.";
    yield finding("no-effect", ["enabled"], message);
  }
  for (const name of ["startupapicheck", "solver"] as const) {
    if (!settings[name]?.scheduling?.topologySpreadConstraints) continue;
    const path = [name, "scheduling", "topologySpreadConstraints"];
    yield finding("no-effect", path, `cert-manager cannot spread ${name} pods. Remove this.`);
  }
  if (settings.operatorVersion && settings.installer !== "openshift-operator") {
    yield finding("no-effect", ["operatorVersion"], "This is for `installer: openshift-operator`. Remove it.");
  }
  if (settings.installer !== "none") return;
  if (hasIssuers && traits.startsEmpty) {
    const message = "Nothing here installs cert-manager on this new cluster. Remove `installer: none`.";
    yield finding("prerequisite-unproved", ["installer"], message);
  }
  for (const key of OF_AN_INSTALL.filter((each) => settings[each] !== undefined)) {
    yield finding("no-effect", [key], `With \`installer: none\`, nothing reads \`${key}\`. Remove it.`);
  }
}
