// The organization policies that a stack could break.
import type { Path } from "../../core/findings/findings";
import { listOf } from "../../core/findings/wording";
import { regionOf } from "../../google/catalog/location";
import { GkeCluster } from "../../google/cluster/gke-cluster";
import { Unanswered } from "./google-client";
import type { Item } from "./inventory";
import { faultIf, found, type Question, type Survey } from "./question";

export interface PolicyRule {
  readonly enforce?: boolean;
  readonly allowAll?: boolean;
  readonly denyAll?: boolean;
  readonly condition?: unknown;
  readonly values?: { readonly allowedValues?: readonly string[]; readonly deniedValues?: readonly string[] };
}

interface Use {
  readonly constraint: string;
  /** Those that the stack uses, for a constraint with a list. */
  readonly values?: readonly string[];
  readonly path: Path;
  /** What the stack does, and what to do instead. */
  readonly what: string;
}

/** Whether the rules keep this value out. Nothing where that rests on a tag, or on a group of values that only Google can expand. */
export function forbids(rules: readonly PolicyRule[], value: string | undefined): boolean | undefined {
  if (rules.some(({ condition }) => condition)) return undefined;
  if (rules.some(({ enforce, denyAll }) => enforce || denyAll)) return true;
  if (value === undefined || rules.some(({ allowAll }) => allowAll)) return false;
  const has = (list: readonly string[]): boolean | undefined => {
    if (list.some((each) => [value, `is:${value}`, `in:${value}-locations`, `under:${value}`].includes(each))) {
      return true;
    }
    return list.some((each) => /^(in|under):/.test(each)) ? undefined : false;
  };
  const [allowed, denied] = (["allowedValues", "deniedValues"] as const).map((key) =>
    rules.flatMap(({ values }) => values?.[key] ?? []),
  );
  const [isDenied, isAllowed] = [has(denied ?? []), allowed?.length ? has(allowed) : true];
  return isDenied || isAllowed === false ? true : isDenied === false && isAllowed ? false : undefined;
}

function* usesOf({ stack: { cluster }, project, items }: Survey): Iterable<Use> {
  const ofType = (type: string): Item[] =>
    items.filter((item) => item.address.startsWith(`${type}.`) && item.project === project);
  const apis = ofType("google_project_service").map((item) => String(item.arguments.service));
  if (apis.length > 0) {
    yield { constraint: "gcp.restrictServiceUsage", values: apis, path: ["project"], what: "The stack uses that API." };
  }
  if (ofType("google_service_account").length > 0) {
    yield {
      constraint: "iam.disableServiceAccountCreation",
      path: ["project"],
      what: "The stack creates service accounts.",
    };
  }
  if (!(cluster instanceof GkeCluster)) return;
  const { network, settings, nodePools } = cluster;
  yield {
    constraint: "gcp.resourceLocations",
    values: [regionOf(cluster.location)],
    path: ["location"],
    what: "Choose another location.",
  };
  if (network.nat) {
    yield {
      constraint: "compute.restrictCloudNATUsage",
      values: [network.subnetworkId],
      path: ["network"],
      what: "Write `egress: none`.",
    };
  }
  if (network.subnet && !network.subnet.logConfigInput) {
    const what = "Write `network.flowLogs`.";
    yield { constraint: "compute.requireVpcFlowLogs", path: ["network"], what };
  }
  const host = network.networkId.split("/global/")[0] ?? "";
  if (host !== `projects/${project}`) {
    const [path, what] = [["network", "existing"], "Use a Shared VPC that it allows."];
    yield { constraint: "compute.restrictSharedVpcHostProjects", values: [host], path, what };
    yield { constraint: "compute.restrictSharedVpcSubnetworks", values: [network.subnetworkId], path, what };
  }
  const values = ["container.googleapis.com"];
  if (!settings.confidentialNodes) {
    yield {
      constraint: "compute.restrictNonConfidentialComputing",
      values,
      path: ["cluster"],
      what: "Write `confidentialNodes: true`.",
    };
  }
  if (!settings.controlPlane?.keys?.secrets || nodePools.some((pool) => !pool.settings.bootDiskKey)) {
    yield {
      constraint: "gcp.restrictNonCmekServices",
      values,
      path: ["cluster"],
      what: "Write `controlPlane.keys.secrets`, and each pool's `bootDiskKey`.",
    };
  }
}

export function policyQuestions(survey: Survey): Question[] {
  return [...usesOf(survey)].map(({ constraint, values = [undefined], path, what }) => ({
    about: `the policy ${constraint}`,
    path,
    async ask() {
      const name = `projects/${survey.project}/policies/${constraint}:getEffectivePolicy`;
      const { rules = [] } =
        (await found(survey.google.get<{ spec?: { rules?: PolicyRule[] } }>("orgpolicy", name), constraint)).spec ?? {};
      // This one lists the levels of logging that will do, so any list asks for some.
      const asksForLogs =
        constraint === "compute.requireVpcFlowLogs" && rules.some((rule) => rule.values?.allowedValues?.length);
      const verdicts = values.map((value) => asksForLogs || forbids(rules, value));
      if (!verdicts.includes(true) && verdicts.includes(undefined)) {
        throw new Unanswered("it has a condition, or a group of values");
      }
      const refused = values.flatMap((value, index) => (verdicts[index] ? (value ?? "this") : []));
      return faultIf(
        refused.length,
        "policy-forbids",
        `The organization's policy ${constraint} forbids ${listOf(refused)}. ${what} Or ask for an exception.`,
      );
    },
  }));
}
