// Raw values with which one of cert-manager's programs exits, or ignores our issuers.
import {
  finding,
  type Finding,
  type Findings,
  formatPath,
  losingData,
  type Path,
  under,
} from "../../core/findings/findings";
import { known, UNKNOWN, viewOf } from "../../core/findings/view";
import { listOf, quote, suggest } from "../../core/findings/wording";
import { valueAt } from "../../core/key-paths";
import { CHART_COMPONENTS, type ChartComponent, type DEPLOYMENTS, valuesPath } from "../components";
import { valuesOf } from "./chart-values";
import {
  CONTROLLER_CONFIG,
  FEATURE_GATES,
  FLAGS,
  flagsIn,
  type Given,
  givenAs,
  isOn,
  knownIn,
  VITAL_CONTROLLERS,
} from "./programs";
import type { WorkloadValues } from "./raw-values";
import type { ValueContext } from "./value-rules";

const exits = (path: Path, who: string, why: string): Finding =>
  finding("value-harmful", path, `The ${who} would exit: ${why}`);
const itemsOf = ({ value }: Given): string[] =>
  value
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);

function* startFindings(component: (typeof DEPLOYMENTS)[number], values: WorkloadValues, minor: string): Findings {
  const [flags, gates] = [knownIn(minor, FLAGS[component]), knownIn(minor, FEATURE_GATES[component])];
  for (const { name, path } of flagsIn(values).filter(({ name }) => !flags.includes(name))) {
    yield exits(path, component, `${minor} has no flag ${quote(`--${name}`)}. ${suggest(name, flags)}`);
  }
  for (const given of givenAs(values, "feature-gates", "featureGates", "config.featureGates")) {
    for (const [gate = "", state = ""] of itemsOf(given).map((item) => item.split(/\s*=\s*/))) {
      if (!gates.includes(gate)) {
        yield exits(given.path, component, `${minor} has no feature gate ${gate}. ${suggest(gate, gates)}`);
      } else if (!/^([01tf]|true|false)$/i.test(state)) {
        yield exits(given.path, component, `write ${gate}=true or ${gate}=false.`);
      }
    }
  }
}

/** The best-practice guide turns the token off, and mounts one by hand. */
function* tokenFindings(component: ChartComponent, values: WorkloadValues): Findings {
  const key = "automountServiceAccountToken";
  const path = [[key], ["serviceAccount", key]].find((each) => valueAt(values, each) !== undefined) ?? [];
  const mounts = viewOf(valueAt(values, ["volumeMounts"]));
  if (
    valueAt(values, path) !== false ||
    values.enabled === false ||
    mounts === UNKNOWN ||
    (Array.isArray(mounts) && mounts.length > 0)
  ) {
    return;
  }
  yield exits(
    path,
    component,
    `with ${key} off it has no token. Remove that, or mount one with \`volumes\` and \`volumeMounts\`.`,
  );
}

function* controllerFindings({ raw, minor }: ValueContext): Findings {
  const config = knownIn(minor, CONTROLLER_CONFIG);
  for (const key of Object.keys(known(raw.config) ?? {}).filter((each) => !config.includes(each))) {
    yield exits(["config", key], "controller", `${minor} has no setting ${key}. ${suggest(key, config)}`);
  }
  const resolvers = [
    ...givenAs(
      raw,
      "dns01-recursive-nameservers",
      "dns01RecursiveNameservers",
      "config.acmeDNS01Config.recursiveNameservers",
    ),
    ...givenAs(raw, "acme-http01-solver-nameservers", "config.acmeHTTP01Config.solverNameservers"),
  ];
  for (const given of resolvers) {
    for (const server of itemsOf(given).filter((each) => !/^(https:\/\/.+|(\[.*\]|[^:]*):\d*)$/.test(each))) {
      yield exits(
        given.path,
        "controller",
        `it wants HOST:PORT. Write ${server.includes(":") ? `[${server}]` : server}:53.`,
      );
    }
  }
}

function* issuerFindings({
  raw,
  merged,
  namespace,
  hasPrivateCa,
  identityAnnotations,
  hasApprover,
}: ValueContext): Findings {
  const harms = ({ path }: Given, harm: string): Finding =>
    finding("value-harmful", path, `${formatPath(path)} ${harm}. Remove it.`);
  for (const given of givenAs(raw, "namespace", "config.namespace")) {
    yield harms(given, "makes the controller ignore every ClusterIssuer");
  }
  for (const given of givenAs(raw, "controllers", "config.controllers")) {
    const names = itemsOf(given);
    const hasDefaults = names.includes("*") || names.every((name) => name.startsWith("-"));
    const off = VITAL_CONTROLLERS.filter(
      (name) => names.includes(`-${name}`) || !(hasDefaults || names.includes(name)),
    );
    if (off.length > 0) yield harms(given, `turns off ${listOf(off)}, so no certificate is issued`);
  }
  const home = known(merged.clusterResourceNamespace) || namespace;
  // The chart always passes this flag, so the same key under `config` has no effect.
  for (const given of givenAs(raw, "cluster-resource-namespace").filter(({ value }) => value !== home)) {
    yield finding(
      "value-harmful",
      given.path,
      "The issuers' Secrets would not follow this flag. Write the value `clusterResourceNamespace`.",
    );
  }
  const ambient = givenAs(raw, "cluster-issuer-ambient-credentials", "config.clusterIssuerAmbientCredentials");
  for (const given of identityAnnotations ? ambient.filter((each) => !isOn(each)) : []) {
    yield harms(given, "keeps Cloud DNS solvers from their identity");
  }
  const owning = givenAs(
    raw,
    "enable-certificate-owner-ref",
    "enableCertificateOwnerRef",
    "config.enableCertificateOwnerRef",
  );
  for (const given of hasPrivateCa ? owning.filter(isOn) : []) {
    yield losingData(harms(given, "deletes the private CA's root key along with its Certificate"));
  }
  const signers = viewOf(raw.approveSignerNames);
  const approvesOurs =
    !Array.isArray(signers) ||
    signers.length === 0 ||
    signers.some((each) => each === UNKNOWN || /^(cluster)?issuers\.cert-manager\.io\//.test(String(each)));
  const key =
    raw.disableAutoApproval === true ? "disableAutoApproval" : approvesOurs ? undefined : "approveSignerNames";
  if (key && !hasApprover) {
    yield finding(
      "prerequisite-unproved",
      [key],
      "With this, no certificate is issued until something approves it. Add approver-policy under `charts`.",
    );
  }
}

export function* programFindings(context: ValueContext): Findings {
  for (const component of CHART_COMPONENTS) {
    const values = valuesOf(context.raw, component);
    yield* under(valuesPath(component), tokenFindings(component, values));
    if (component !== "startupapicheck") {
      yield* under(valuesPath(component), startFindings(component, values, context.minor));
    }
  }
  yield* controllerFindings(context);
  if (context.hasIssuers) yield* issuerFindings(context);
}
