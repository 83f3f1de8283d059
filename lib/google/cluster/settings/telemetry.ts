// Which components send logs and metrics.
import type { ContainerCluster } from "@cdktf/provider-google/lib/container-cluster";
import { Fn, Token } from "cdktf";
import { Construct } from "constructs";
import * as z from "zod";
import { finding } from "../../../core/findings/findings";
import { known } from "../../../core/findings/view";
import { atSynth, defaulted, flag, keyOf, optional } from "../../../core/schema/building-blocks";
import { Local } from "../../../core/terraform/blocks";
import { TerraformData } from "../../../core/terraform/terraform-data";
import { isToken, mapStrings, translate } from "../../../core/terraform/tokens";
import type { ClusterSettings } from "../../props";
import type { ClusterSetting } from "../setting";

const COMPONENTS = { apiserver: "APISERVER", scheduler: "SCHEDULER", "controller-manager": "CONTROLLER_MANAGER" };

const LOGS = { ...COMPONENTS, connections: "KCP_CONNECTION", ssh: "KCP_SSHD", hpa: "KCP_HPA" };
/** Managed Prometheus collects these. */
const WORKLOAD_METRICS = {
  ...{ pod: "POD", deployment: "DEPLOYMENT", statefulset: "STATEFULSET", daemonset: "DAEMONSET", jobset: "JOBSET" },
  ...{ hpa: "HPA", storage: "STORAGE", cadvisor: "CADVISOR", kubelet: "KUBELET", dcgm: "DCGM" },
};

/** GKE's names for the chosen components, in the table's order. */
function components<K extends string>(table: Readonly<Record<K, string>>, chosen: readonly K[] = []): string[] {
  const names = mapStrings(chosen, (name) => translate(table, name));
  const order = Object.values<string>(table);
  return isToken(names) ? names : names.sort((a, b) => order.indexOf(a) - order.indexOf(b));
}

const joined = (...lists: string[][]): string[] =>
  lists.some(isToken) ? Token.asList(Fn.concat(lists)) : lists.flat();

/**
 * GKE answers with the components in an order of its own, and the provider compares them as lists, so
 * the plan would never be empty. The lists are therefore given only in a plan that changes them. Every other plan leaves
 * them to the provider, and checks that they hold the right members.
 */
function sendWhenChanged(scope: Construct, cluster: ContainerCluster, lists: Record<string, string[]>): void {
  const wanted = new Local(scope, "lists", lists);
  const list = (block: string): string => `${wanted.address}.${block}`;
  const sent = new TerraformData(scope, "sent", {
    input: { time: "${plantimestamp()}" },
    triggersReplace: `\${sha256(jsonencode(${wanted.address}))}`,
    lifecycle: { ignoreChanges: ["input"] },
  });
  const address = `terraform_data.${sent.friendlyUniqueId}`;
  const isDue = `${address}.input.time == plantimestamp()`;
  cluster.addOverride("dynamic.logging_config", {
    for_each: `\${${isDue} ? [1] : []}`,
    content: { enable_components: `\${${list("logging_config")}}` },
  });
  cluster.addOverride("monitoring_config.enable_components", `\${${isDue} ? ${list("monitoring_config")} : null}`);

  const holds = (block: string): string => `toset(self.${block}[0].enable_components) == toset(${list(block)})`;
  cluster.addOverride("lifecycle.postcondition", [
    {
      condition: `\${${Object.keys(lists).map(holds).join(" && ")}}`,
      error_message: `The cluster sends other logs or metrics than the config asks for. Run \`terraform taint ${address}\`, and deploy again.`,
    },
  ]);
}

function listsOf({ controlPlane, telemetry }: ClusterSettings): Record<string, string[]> {
  const system = ["SYSTEM_COMPONENTS"];
  return {
    logging_config: joined(system, telemetry.workloadLogs ? ["WORKLOADS"] : [], components(LOGS, controlPlane?.logs)),
    monitoring_config: joined(
      system,
      components(COMPONENTS, controlPlane?.metrics),
      components(WORKLOAD_METRICS, telemetry.metrics),
    ),
  };
}

/** Without chosen components the lists are in the order that GKE answers with. */
const isDefault = ({ controlPlane, telemetry }: ClusterSettings): boolean =>
  !controlPlane?.logs?.length && !controlPlane?.metrics?.length && !telemetry.metrics?.length;

export const telemetrySetting: ClusterSetting = {
  keys: {
    "telemetry.workloadLogs": defaulted(
      atSynth(z.boolean()),
      "Sends the logs of your own pods to Cloud Logging.",
      true,
    ),
    "telemetry.managedPrometheus": defaulted(flag, "Runs the collectors of Google's managed Prometheus.", true),
    "telemetry.metrics": optional(
      z.array(keyOf(WORKLOAD_METRICS)),
      "The kinds of object, and the node agents, whose metrics go to Cloud Monitoring.",
      "only the system's metrics",
    ),
    "controlPlane.logs": optional(
      z.array(keyOf(LOGS)),
      "The control plane's components whose logs go to Cloud Logging.",
    ),
    "controlPlane.metrics": optional(
      z.array(keyOf(COMPONENTS)),
      "The control plane's components whose metrics go to Cloud Monitoring.",
    ),
  },

  attributes: {
    logging_config: "telemetry",
    logging_service: "telemetry",
    monitoring_service: "telemetry",
    "monitoring_config.enable_components": "telemetry.metrics",
    "monitoring_config.managed_prometheus.enabled": "telemetry.managedPrometheus",
  },

  terraform(settings) {
    const lists = isDefault(settings) ? listsOf(settings) : {};
    const managedPrometheus = { enabled: settings.telemetry.managedPrometheus };
    return {
      loggingConfig: lists.logging_config && { enableComponents: lists.logging_config },
      monitoringConfig: { enableComponents: lists.monitoring_config, managedPrometheus },
    };
  },

  attach(settings, cluster, resource) {
    if (!isDefault(settings)) sendWhenChanged(new Construct(cluster, "telemetry"), resource, listsOf(settings));
  },

  *rules({ telemetry, mode }) {
    for (const key of mode === "autopilot" ? (["workloadLogs", "managedPrometheus"] as const) : []) {
      if (telemetry[key] === false) {
        yield finding("autopilot", ["telemetry", key], `Autopilot cannot turn ${key} off. Remove the key.`);
      }
    }
    if (telemetry.managedPrometheus === false && known(telemetry.metrics)?.length) {
      const message = "Managed Prometheus collects these metrics. Remove them, or `managedPrometheus: false`.";
      yield finding("gke-refuses", ["telemetry", "metrics"], message);
    }
  },
};
