import { ALERT_RULES } from "../../../../lib/cert-manager/alerts/queries";
import { all, objectsOf, synth } from "../../../support/check";
import { folderWith, run } from "../../../support/cli";
import { EXISTING } from "../../../support/configs";
import { testRules } from "../../../support/rule-cases";
import { gke } from "../../../support/rule-configs";
import { describeWith } from "../../../support/sandbox";

const alerts = (options = {}, extra = {}) => gke({ alerts: { certificates: options }, ...extra });
const channels = (project) => ({ channels: [`projects/${project}/notificationChannels/1`] });

// prettier-ignore
testRules([
  ["conflicting-settings", "alerts.certificates", "managedPrometheus", alerts({}, { cluster: { telemetry: { managedPrometheus: false } } }), alerts()],
  ["conflicting-settings", "alerts.certificates", "prometheus.enabled", alerts({}, { certManager: { values: { prometheus: { enabled: false } } } }), alerts()],
  ["conflicting-settings", "alerts.certificates", "kubeconfig", { ...EXISTING, alerts: { certificates: {} } }, alerts()],
  ["gke-refuses", "alerts.certificates.channels[0]", "its own project", alerts(channels("other-project")), alerts(channels("demo-project"))],
]);

describeWith(["PROMTOOL"], "the alerts' queries in promtool", () => {
  const terraform = synth(alerts());
  const job = objectsOf(terraform)["PodMonitoring/cert-manager-alerts"].metadata.name;
  const rules = all(terraform, "google_monitoring_alert_policy").map(({ conditions: [condition] }) => {
    const { query, duration } = condition.condition_prometheus_query_language;
    const alert = Object.keys(ALERT_RULES).find((id) => ALERT_RULES[id].title === condition.display_name);
    return { alert: alert.replace("-", "_"), expr: JSON.parse(query.slice(2, -1)), for: duration };
  });
  const target = (cluster = "demo", pod = "a") =>
    `project_id="demo-project",location="europe-west1",cluster="${cluster}",job="${job}",namespace="cert-manager",pod="${pod}"`;
  const of = (name, where = target()) => `${where},exported_namespace="shop",name="${name}"`;
  const ready = (labels, values) => [
    { series: `certmanager_certificate_ready_status{${labels},condition="True"}`, values },
    { series: `certmanager_certificate_ready_status{${labels},condition="Unknown"}`, values: "0x120" },
  ];
  const renewal = (name, values) => ({
    series: `certmanager_certificate_renewal_timestamp_seconds{${of(name)}}`,
    values,
  });
  const up = (values, where = target()) => ({ series: `up{${where}}`, values });
  const firing = (alertname, minutes, names) => ({
    alertname,
    eval_time: `${minutes}m`,
    exp_alerts: names.map((name) => ({ exp_labels: name ? { exported_namespace: "shop", name } : {} })),
  });

  test.each([
    [
      "a certificate that stays unready alerts once, and one that is soon issued or is elsewhere does not",
      [
        ...ready(of("broken"), "0x120"),
        ...ready(of("broken", target("demo", "b")), "0x120"),
        ...ready(of("new"), "0x20 1x100"),
        ...ready(of("theirs", target("other")), "0x120"),
      ],
      [firing("not_ready", 25, []), firing("not_ready", 35, ["broken"])],
    ],
    [
      "a renewal that is overdue alerts, and one that is done, to come or not planned does not",
      [
        renewal("late", "600x120"),
        renewal("done", "600x15 99999x100"),
        renewal("later", "99999x120"),
        renewal("never", "0x120"),
      ],
      [firing("overdue", 35, []), firing("overdue", 45, ["late"])],
    ],
    [
      "silence alerts once no pod can be scraped",
      [up("1x10 0x110"), up("1x40", target("demo", "b")), up("1x120", target("other"))],
      [firing("silent", 60, []), firing("silent", 90, [""])],
    ],
  ])("%s", async (_, input_series, alert_rule_test) => {
    const cwd = folderWith({
      "rules.yaml": { groups: [{ name: "certificates", rules }] },
      "test.yaml": { rule_files: ["rules.yaml"], tests: [{ interval: "1m", input_series, alert_rule_test }] },
    });
    expect(await run(process.env.PROMTOOL, ["test", "rules", "test.yaml"], { cwd })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("SUCCESS"),
    });
  });
});
