// Raw chart values that do nothing, or do harm.
import { finding, type Finding, type Findings, losingData, type Path } from "../../core/findings/findings";
import { known, UNKNOWN, viewOf } from "../../core/findings/view";
import type { ClusterTraits } from "../../kubernetes/cluster/connection";
import { DEPLOYMENTS, valuesPath, WEBHOOK_PORT } from "../components";
import { valuesOf } from "./chart-values";
import type { ChartValues } from "./raw-values";

const BUILT_IN_PRIORITY = /^(system-(cluster|node)|gmp)-critical$/;

export interface ValueContext {
  /** The user's own. */
  readonly raw: ChartValues;
  readonly merged: ChartValues;
  readonly minor: string;
  readonly namespace: string;
  readonly traits: ClusterTraits;
  readonly hasIssuers: boolean;
  readonly hasPrivateCa: boolean;
  /** Whether another chart may approve requests. */
  readonly hasApprover: boolean;
  /** Whether the app makes a PriorityClass of this name. */
  readonly makesPriorityClass: (name: string) => boolean;
  readonly identityAnnotations?: Readonly<Record<string, string>>;
}

function* harmfulValues({
  raw,
  merged,
  namespace,
  traits,
  hasIssuers,
  identityAnnotations,
  makesPriorityClass,
}: ValueContext): Findings {
  const { global, crds, prometheus } = merged;
  const priorityClass = known(global?.priorityClassName);
  const replacesIdentity = Object.keys(identityAnnotations ?? {}).some(
    (key) => raw.serviceAccount?.annotations?.[key] !== undefined,
  );
  const harms: [boolean | null | undefined, string, string][] = [
    [raw.installCRDs === true && crds?.enabled === true, "installCRDs", "fails the chart beside `crds.enabled`"],
    [
      raw.global?.rbac?.create === false && traits.startsEmpty,
      "global.rbac.create",
      "off leaves cert-manager with no rights",
    ],
    [
      Boolean(
        priorityClass &&
        traits.startsEmpty &&
        !BUILT_IN_PRIORITY.test(priorityClass) &&
        !makesPriorityClass(priorityClass),
      ),
      "global.priorityClassName",
      `is ${priorityClass}, and the new cluster admits no pod until a PriorityClass of that name is under \`objects\``,
    ],
    [crds?.keep === false || crds?.keep === null, "crds.keep", "off makes an uninstall delete every Certificate"],
    [
      crds?.enabled === false && !raw.installCRDs && traits.startsEmpty,
      "crds.enabled",
      "off leaves the cluster without cert-manager's CRDs",
    ],
    [
      Object.keys(global?.nodeSelector ?? {}).length > 0,
      "global.nodeSelector",
      "mixes the workloads' selectors; `scheduling.nodeSelector` does the job",
    ],
    [
      global?.podSecurityPolicy?.enabled === true,
      "global.podSecurityPolicy",
      "needs an API that Kubernetes 1.25 removed",
    ],
    [
      Boolean(known(raw.namespace)) && raw.namespace !== namespace,
      "namespace",
      `moves the pods out of \`${namespace}\`, where their identity, policies and Secrets are`,
    ],
    [raw.cainjector?.enabled === false, "cainjector.enabled", "off leaves the API server unable to trust the webhook"],
    [
      raw.webhook?.replicaCount === 0,
      "webhook.replicaCount",
      "of 0 makes every change to an issuer or certificate fail",
    ],
    [
      raw.startupapicheck?.enabled === false && hasIssuers,
      "startupapicheck.enabled",
      "off lets issuers be created before the webhook works",
    ],

    [
      replacesIdentity || (identityAnnotations && raw.serviceAccount?.create === false),
      "serviceAccount",
      "as given cuts the link to the Google account that may change the Cloud DNS zone",
    ],
    [
      prometheus?.servicemonitor?.enabled === true && traits.startsEmpty,
      "prometheus.servicemonitor",
      "needs the Prometheus operator's CRDs, which a new cluster lacks",
    ],
    [
      prometheus?.podmonitor?.enabled === true && traits.startsEmpty,
      "prometheus.podmonitor",
      "needs the Prometheus operator's CRDs, which a new cluster lacks",
    ],
  ];
  for (const [applies, name, harm] of harms) {
    const found = finding("value-harmful", name.split("."), `${name} ${harm}. Remove it.`);
    if (applies) yield name === "crds.keep" ? losingData(found) : found;
  }
  if (traits.closesKubeSystem && (global?.leaderElection?.namespace ?? "kube-system") === "kube-system") {
    const message = "Autopilot denies leases in kube-system, so cert-manager would never start. Remove this value.";
    yield finding("autopilot", ["global", "leaderElection", "namespace"], message);
  }
}

/** Kubernetes rounds a percentage of the replicas up. */
function podCount(amount: string | number, replicas: number): number {
  return String(amount).endsWith("%")
    ? Math.ceil((parseFloat(String(amount)) * replicas) / 100)
    : Number(known(amount));
}

function* budgetFindings({ merged }: ValueContext): Findings {
  for (const component of DEPLOYMENTS) {
    const { podDisruptionBudget: budget, replicaCount } = valuesOf(merged, component);
    const replicas = known(replicaCount ?? 1);
    if (budget?.enabled !== true || !replicas) continue;
    const path: Path = [...valuesPath(component), "podDisruptionBudget"];
    const [least, most] = [budget.minAvailable ?? undefined, budget.maxUnavailable ?? undefined];
    const blocks = most === undefined ? podCount(least ?? 1, replicas) >= replicas : podCount(most, replicas) === 0;
    if (least !== undefined && most !== undefined) {
      yield finding(
        "disruption-budget",
        path,
        "Kubernetes takes `minAvailable` or `maxUnavailable`, not both. Remove one.",
      );
    } else if (blocks) {
      const budgetText = most === undefined ? `minAvailable: ${least ?? 1}` : `maxUnavailable: ${most}`;
      const why = `With ${replicas} of ${component}, \`${budgetText}\` allows no eviction, and blocks node upgrades.`;
      yield finding("disruption-budget", path, `${why} Write \`maxUnavailable: 1\`.`);
    }
  }
}

function* webhookFindings({ merged, traits }: ValueContext): Findings {
  const { securePort, hostNetwork, networkPolicy } = valuesOf(merged, "webhook");
  const port = known(securePort ?? WEBHOOK_PORT);
  const unreachable = (key: string, message: string): Finding =>
    finding("webhook-unreachable", ["webhook", key], message);
  if (port === undefined) return;
  if (hostNetwork === true && port === WEBHOOK_PORT) {
    yield unreachable(
      "hostNetwork",
      `The kubelet holds port ${port} of the node. Remove \`hostNetwork\`, or write another \`securePort\`.`,
    );
  }
  if (traits.controlPlanePorts && !traits.controlPlanePorts.includes(port)) {
    const open = traits.controlPlanePorts.join(" and ");
    yield unreachable(
      "securePort",
      `The firewall lets the control plane reach ports ${open}, not ${port}. Remove \`securePort\`.`,
    );
  }
  const rules = networkPolicy?.enabled === true ? known(networkPolicy.ingress) : undefined;
  const opens = ({ ports }: NonNullable<typeof rules>[number]): boolean =>
    !ports?.length ||
    ports.some(
      (each) =>
        !each.port ||
        "endPort" in each ||
        viewOf(each.port) === UNKNOWN ||
        ["https", `${port}`].includes(`${each.port}`),
    );
  if (rules !== undefined && !rules?.some(opens)) {
    yield unreachable(
      "networkPolicy",
      "This policy shuts the control plane out. Add an ingress rule for the port `https`.",
    );
  }
}

export function* valueFindings(context: ValueContext): Findings {
  for (const rule of [harmfulValues, budgetFindings, webhookFindings]) yield* rule(context);
}
