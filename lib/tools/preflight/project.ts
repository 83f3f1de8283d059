// The project itself, the account's rights, and the names that the config uses.
import { listOf, suggest } from "../../core/findings/wording";
import { GkeCluster } from "../../google/cluster/gke-cluster";
import { type Item, needsOf, plain } from "./inventory";
import { faultIf, found, type Question, type Survey } from "./question";
import { STATE_BUCKET } from "./resource-types";

const MOST_NAMED = 8;
/** Terraform turns on every other API, and needs these two to do so. */
const FIRST_APIS = ["cloudresourcemanager.googleapis.com", "serviceusage.googleapis.com"];

interface Subnet {
  readonly network?: string;
  readonly secondaryIpRanges?: readonly { readonly rangeName: string }[];
}

export function* projectQuestions({ google, project, items }: Survey): Iterable<Question> {
  if (!items.some(({ address }) => address.startsWith("google_project_service."))) return;
  const path = ["project"];
  yield {
    about: `the billing of ${project}`,
    path,
    async ask() {
      const { billingEnabled } = await found(
        google.get<{ billingEnabled?: boolean }>("cloudbilling", `projects/${project}/billingInfo`),
        project,
      );
      return faultIf(!billingEnabled, "project-not-ready", `${project} has no billing. Link it to a billing account.`);
    },
  };
  yield {
    about: `the APIs of ${project}`,
    path,
    async ask() {
      const on = await google.list<{ name: string }>(
        "serviceusage",
        `projects/${project}/services?filter=state:ENABLED&pageSize=200`,
        "services",
      );
      const off = FIRST_APIS.filter((api) => !on.some(({ name }) => name.endsWith(`/${api}`)));
      return faultIf(
        off.length,
        "project-not-ready",
        `Terraform needs ${listOf(off)}. Run: gcloud services enable ${off.join(" ")} --project ${project}`,
      );
    },
  };
}

export function permissionQuestions(survey: Survey): Question[] {
  return needsOf(survey).map(({ api, resource, permissions, path }) => ({
    about: `the permissions on ${resource}`,
    path,
    async ask() {
      const granted = await survey.google.granted(api, resource, permissions);
      const lacking = permissions.filter((each) => !granted.includes(each));
      const named =
        lacking.slice(0, MOST_NAMED).join(", ") +
        (lacking.length > MOST_NAMED ? ` and ${lacking.length - MOST_NAMED} more` : "");
      return faultIf(
        lacking.length,
        "permission-missing",
        `On ${resource}, this account lacks ${named}. \`preflight --permissions\` lists all that it needs.`,
      );
    },
  }));
}

function rolesOf({ arguments: { role, for_each } }: Item): string[] {
  return (
    `${plain(role) ?? ""} ${JSON.stringify(for_each) ?? ""}`.match(
      /((projects|organizations)\/[-\w.:]+\/)?roles\/[\w.]+/g,
    ) ?? []
  );
}

export function roleQuestions({ google, items }: Survey): Question[] {
  const paths = new Map(items.flatMap((item) => rolesOf(item).map((role) => [role, item.path] as const)));
  return [...paths].map(([role, path]) => ({
    about: `the role ${role}`,
    path,
    async ask() {
      const { deleted = false } = (await google.get<{ deleted?: boolean }>("iam", role)) ?? { deleted: true };
      return faultIf(deleted, "not-found", `There is no role ${role}. Check its spelling.`);
    },
  }));
}

export function nameQuestions(survey: Survey): Question[] {
  const { google } = survey;
  const named = new Map(
    survey.items.flatMap((item) =>
      item.name && item.type !== STATE_BUCKET && !item.arguments.create_ignore_already_exists
        ? [[item.name, item] as const]
        : [],
    ),
  );
  return [...named].map(([name, { type, address, path }]) => ({
    about: name,
    path,
    async ask() {
      const isThere = (await google.get(type.api, name)) !== undefined;
      if (type.isGiven) return faultIf(!isThere, "not-found", `There is no ${name}. Create it, or correct its name.`);
      const message = `${name} exists, and is not in this stack's state. Choose another name, or import it as ${address}. For a cluster, \`gke-platform import --gke\` writes the config.`;
      if (survey.adopted.has(address)) {
        return faultIf(!isThere, "not-found", `There is no ${name} to adopt. Correct its name, or remove the mark.`);
      }
      return faultIf(isThere && !(await survey.holds(address)), "name-in-use", message);
    },
  }));
}

export function* subnetQuestions({ google, stack: { cluster } }: Survey): Iterable<Question> {
  if (!(cluster instanceof GkeCluster) || cluster.network.vpc) return;
  const { networkId, subnetworkId, podRangeName, serviceRangeName } = cluster.network;
  yield {
    about: `the ranges of ${subnetworkId}`,
    path: ["network", "existing"],
    async ask() {
      const { network = networkId, secondaryIpRanges = [] } = await found(
        google.get<Subnet>("compute", subnetworkId),
        "the subnet",
      );
      const names = secondaryIpRanges.map(({ rangeName }) => rangeName);
      return [
        ...faultIf(
          !network.endsWith(networkId),
          "not-found",
          `The subnet is in ${network}, and not in ${networkId}. Name that network.`,
        ),
        ...[podRangeName, serviceRangeName].flatMap((range) =>
          faultIf(
            range && !names.includes(range),
            "not-found",
            `The subnet has no range ${range}. ${suggest(range ?? "", names)}`,
          ),
        ),
      ];
    },
  };
}

export function addressQuestions({ google, items }: Survey): Question[] {
  return items
    .filter(({ address }) => address.startsWith("data.google_compute_addresses."))
    .map(({ project, path, arguments: { region, filter } }) => ({
      about: `the address with ${String(filter)}`,
      path,
      async ask() {
        const place = `projects/${project}/regions/${String(region)}/addresses`;
        const matching = await google.list("compute", `${place}?filter=${encodeURIComponent(String(filter))}`, "items");
        const message = `${place} has none with ${String(filter)}. Reserve it there, or correct \`natAddresses\`.`;
        return faultIf(matching.length === 0, "not-found", message);
      },
    }));
}
