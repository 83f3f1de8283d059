import type { Release } from "@cdktf/provider-helm/lib/release";
import { Op, type TerraformResource, Token } from "cdktf";
import { Construct } from "constructs";
import { finding, type Findings } from "../../core/findings/findings";
import { addRules } from "../../core/findings/rules";
import { known, knownItems, viewOf } from "../../core/findings/view";
import { valueAt } from "../../core/key-paths";
import { withDefaults } from "../../core/schema/defaults";
import { checkProps } from "../../core/schema/shape";
import { Resource } from "../../core/terraform/blocks";
import { dependOn } from "../../core/terraform/dependencies";
import { encodeArgument, encodeText } from "../../core/terraform/text";
import { asSet, isToken } from "../../core/terraform/tokens";
import { awaitFeature } from "../../google/cluster/features";
import { GkeCluster } from "../../google/cluster/gke-cluster";
import { GkeClusterBase } from "../../google/cluster/gke-cluster-base";
import { CustomObjects } from "../../kubernetes/helm/custom-objects";
import { NamespaceBase } from "../../kubernetes/namespace/namespace";
import { NAME_LABEL } from "../../kubernetes/namespace/rules";
import { COMPONENT_LABEL } from "../components";
import type { ICertManager } from "../interfaces";
import type { CertificateAlertOptions, CertificateAlertSettings } from "../props";
import { ALERT_RULES } from "./queries";
import { certificateAlertOptions } from "./schema";

/** The name of the PodMonitoring, which becomes the label `job`. */
const JOB = "cert-manager-alerts";
const METRICS_PORT = "9402";
/** Where the collectors run, on Standard and on Autopilot. */
const COLLECTOR_NAMESPACES = ["gke-gmp-system", "gmp-system"];

export const MONITORING_GROUP = "monitoring.googleapis.com";

export interface CertificateAlertsProps extends CertificateAlertOptions {
  /** The cert-manager to watch. It must run on GKE. */
  readonly certManager: ICertManager;
}

/** Scrapes cert-manager with managed Prometheus, and alerts on a certificate that is not ready or not renewed. */
export class CertificateAlerts extends Construct {
  /** The alert policies, as `not-ready`, `overdue` and `silent`. There are none while cert-manager is not enabled. */
  readonly policies: Record<string, TerraformResource> = {};
  private readonly certManager: ICertManager;
  private readonly settings: CertificateAlertSettings;

  constructor(scope: Construct, id: string, { certManager, ...options }: CertificateAlertsProps) {
    super(scope, id);
    checkProps(this, certificateAlertOptions, options);
    this.certManager = certManager;
    this.settings = withDefaults(certificateAlertOptions, options);
    addRules(this, () => this.findings());
    const { cluster, enabled } = certManager;
    if (!enabled || !(cluster instanceof GkeClusterBase)) return;

    const scraping = this.scrape();
    const { project, location, name } = cluster;
    const scraped = `project_id="${project}",location="${location}",cluster="${name}",job="${JOB}"`;
    const { channels, afterMinutes } = this.settings;
    const duration = `${isToken(afterMinutes) ? Token.asString(Op.mul(afterMinutes, 60)) : afterMinutes * 60}s`;
    for (const [id, rule] of Object.entries(ALERT_RULES)) {
      // Google refuses a query for a metric that it has not seen yet, unless it is told not to look.
      const condition = { query: encodeArgument(rule.query(scraped)), duration, disable_metric_validation: true };
      const policy = new Resource(this, id, "google_monitoring_alert_policy", {
        project,
        display_name: `${rule.title} (cluster ${name})`,
        combiner: "OR",
        conditions: [{ display_name: rule.title, condition_prometheus_query_language: condition }],
        documentation: {
          content: encodeText(`${rule.summary} Run \`gke-platform doctor\` against the cluster to see why.`),
        },
        notification_channels: channels && asSet(channels),
      });
      dependOn(policy, cluster.requireApi("monitoring"), scraping);
      this.policies[id] = policy;
    }
  }

  private scrape(): Release {
    const { cluster, namespaceName: namespace } = this.certManager;
    const home = NamespaceBase.find(cluster, namespace);
    const pods = { [COMPONENT_LABEL]: "controller" };
    const collectors = { matchExpressions: [{ key: NAME_LABEL, operator: "In", values: COLLECTOR_NAMESPACES }] };
    home?.allowFrom("allow-metrics", [{ namespaceSelector: collectors }], pods, METRICS_PORT);
    const monitoring = {
      apiVersion: `${MONITORING_GROUP}/v1`,
      kind: "PodMonitoring",
      metadata: { name: JOB, namespace },
      spec: { selector: { matchLabels: pods }, endpoints: [{ port: "http-metrics", interval: "60s" }] },
    };
    const dependsOn = [awaitFeature(this, cluster, "managed-prometheus"), home?.resource];
    return new CustomObjects(this, "objects", {
      cluster,
      releaseNamespace: namespace,
      objects: [monitoring],
      dependsOn,
      repair: true,
    }).release;
  }

  private *findings(): Findings {
    const { cluster, enabled, settings } = this.certManager;
    if (!(cluster instanceof GkeClusterBase)) {
      const message =
        "Alerts need managed Prometheus, and a kubeconfig names no GKE cluster. Remove them, or write `existingCluster.gke`.";
      yield finding("conflicting-settings", [], message);
      return;
    }
    if (!enabled) yield finding("no-effect", [], "While cert-manager is off, nothing watches the certificates.");
    if (cluster instanceof GkeCluster && cluster.settings.telemetry.managedPrometheus === false) {
      yield finding(
        "conflicting-settings",
        [],
        "Alerts need managed Prometheus. Remove `telemetry.managedPrometheus: false`.",
      );
    }
    if (valueAt(settings.values, ["prometheus", "enabled"]) === false) {
      yield finding(
        "conflicting-settings",
        [],
        "Alerts need cert-manager's metrics. Remove `prometheus.enabled: false` from its values.",
      );
    }
    for (const [index, channel] of knownItems(viewOf(this.settings.channels))) {
      const project = channel.split("/")[1] ?? "";
      // A channel may name its project by number.
      if (project === (known(cluster.project) ?? project) || /^\d+$/.test(project)) continue;
      const message = `A policy takes only channels of its own project, ${cluster.project}. Make the channel there.`;
      yield finding("gke-refuses", ["channels", index], message);
    }
  }
}
