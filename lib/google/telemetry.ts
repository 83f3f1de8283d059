// Which components send logs and metrics.
import type { ContainerCluster } from "@cdktf/provider-google/lib/container-cluster";
import { Fn, Token } from "cdktf";
import { Construct } from "constructs";
import { Blocks } from "../core/blocks";
import { identifierOf } from "../core/names";
import { TerraformData } from "../core/terraform-data";
import { isToken, mapStrings, translate } from "../core/tokens";
import { type ClusterOptions, COMPONENTS } from "./cluster-options";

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
  const wanted = new Blocks(scope, "lists", (self) => ({ locals: { [identifierOf(self)]: lists } }));
  const list = (block: string): string => `local.${identifierOf(wanted)}.${block}`;
  const sent = new TerraformData(scope, "sent", {
    input: { time: "${plantimestamp()}" },
    triggersReplace: `\${sha256(jsonencode(local.${identifierOf(wanted)}))}`,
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

export function configureTelemetry(scope: Construct, cluster: ContainerCluster, options: ClusterOptions): void {
  const { logs = [], metrics = [] } = options.controlPlane ?? {};
  const lists = {
    logging_config: components(["SYSTEM_COMPONENTS", "WORKLOADS"], logs),
    monitoring_config: components(["SYSTEM_COMPONENTS"], metrics),
  };
  const managedPrometheus = { enabled: true };
  if (logs.length + metrics.length > 0) {
    cluster.putMonitoringConfig({ managedPrometheus });
    sendWhenChanged(new Construct(scope, "telemetry"), cluster, lists);
    return;
  }
  // These are GKE's defaults, in the order that it answers with.
  cluster.putLoggingConfig({ enableComponents: lists.logging_config });
  cluster.putMonitoringConfig({ enableComponents: lists.monitoring_config, managedPrometheus });
}
