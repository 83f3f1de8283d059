// Which components send logs and metrics.
import type { ContainerCluster } from "@cdktf/provider-google/lib/container-cluster";
import { Fn, Token } from "cdktf";
import { Construct } from "constructs";
import * as z from "zod";
import { keyOf, onChange, optional } from "../../../core/schema/building-blocks";
import { Local } from "../../../core/terraform/blocks";
import { TerraformData } from "../../../core/terraform/terraform-data";
import { isToken, mapStrings, translate } from "../../../core/terraform/tokens";
import type { ClusterSettings } from "../../props";
import type { ClusterSetting } from "../setting";

const COMPONENTS = { apiserver: "APISERVER", scheduler: "SCHEDULER", "controller-manager": "CONTROLLER_MANAGER" };

type Chosen = readonly (keyof typeof COMPONENTS)[];

function components(always: string[], chosen: Chosen): string[] {
  const names = mapStrings(chosen, (name) => translate(COMPONENTS, name));
  if (isToken(names)) return Token.asList(Fn.concat([always, names]));
  const order = Object.values(COMPONENTS);
  return [...always, ...names.sort((a, b) => order.indexOf(a) - order.indexOf(b))];
}

/**
 * GKE answers with the control plane's components in an order of its own, and the provider compares them as lists, so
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
      error_message: `The cluster sends other logs or metrics than cluster.controlPlane asks for. Run \`terraform taint ${address}\`, and deploy again.`,
    },
  ]);
}

function listsOf({ controlPlane: { logs = [], metrics = [] } = {} }: ClusterSettings): Record<string, string[]> {
  return {
    logging_config: components(["SYSTEM_COMPONENTS", "WORKLOADS"], logs),
    monitoring_config: components(["SYSTEM_COMPONENTS"], metrics),
  };
}

/** Without the control plane's components the lists are GKE's defaults, in the order that it answers with. */
const isDefault = ({ controlPlane }: ClusterSettings): boolean =>
  !controlPlane?.logs?.length && !controlPlane?.metrics?.length;

const chosen = (description: string): z.ZodType =>
  onChange("in place", optional(z.array(keyOf(COMPONENTS)), description));

export const telemetrySetting: ClusterSetting = {
  keys: {
    "controlPlane.logs": chosen("The control plane's components whose logs go to Cloud Logging."),
    "controlPlane.metrics": chosen("The control plane's components whose metrics go to Cloud Monitoring."),
  },

  terraform(settings) {
    const lists = isDefault(settings) ? listsOf(settings) : {};
    return {
      loggingConfig: lists.logging_config && { enableComponents: lists.logging_config },
      monitoringConfig: { enableComponents: lists.monitoring_config, managedPrometheus: { enabled: true } },
    };
  },

  attach(settings, cluster, resource) {
    if (!isDefault(settings)) sendWhenChanged(new Construct(cluster, "telemetry"), resource, listsOf(settings));
  },
};
