import { check } from "../../../support/check";
import { DEDICATED, EXISTING } from "../../../support/configs";
import { testRules } from "../../../support/rule-cases";
import {
  acme,
  apart,
  certManager,
  declared,
  DNS,
  gke,
  HOST,
  HTTP,
  onPlatform,
  pool,
  spread,
  webhook,
  ZONE,
} from "../../../support/rule-configs";

// prettier-ignore
testRules([
  ["invalid-value", "certManager.scheduling.tolerations[0]", "takes no value", certManager({ scheduling: { tolerations: [{ ...DEDICATED, operator: "Exists" }] } }), certManager({ scheduling: { tolerations: [{ key: "", operator: "Exists", effect: "" }] } })],
  ["unknown-reference", "certManager.scheduling.nodePool", "Did you mean `platform`?", certManager({ scheduling: { nodePool: "platfrom" } }), certManager({ scheduling: { nodePool: "platform" } })],
  ["unschedulable", "certManager.values.startupapicheck.tolerations", "startupapicheck would stay Pending", certManager({ scheduling: { nodePool: "platform" }, values: { startupapicheck: { tolerations: [] } } }), certManager({ scheduling: { nodePool: "platform" }, values: { startupapicheck: { tolerations: [{ operator: "Exists" }] } } })],
  ["unschedulable", "certManager.solver.scheduling", "solver would stay Pending", certManager({ solver: { scheduling: { nodeSelector: { a: "b" } } } }, { issuers: acme([HTTP]) }), certManager({ solver: { scheduling: { nodeSelector: { a: "b" } } } }, { issuers: acme([DNS]) })],
  ["unschedulable", "certManager.startupapicheck.scheduling", "leaves 1930m of cpu", onPlatform({ cpu: "1931m" }), onPlatform({ cpu: 1.93 })],
  ["unschedulable", "certManager.scheduling", "nvidia.com/gpu=present", { ...pool({ machineType: "n1-standard-4", gpu: { type: "nvidia-tesla-t4" }, labels: { a: "b" } }), certManager: { scheduling: { nodeSelector: { a: "b" } } } }, { ...pool({ machineType: "n1-standard-4", gpu: { type: "nvidia-tesla-t4" }, minNodes: 0 }), certManager: { scheduling: { nodePool: "other" } } }],
  ["unschedulable", "certManager.scheduling", "kubernetes.io/arch=arm64:NoSchedule", { ...pool({ machineType: "t2a-standard-4", labels: { a: "b" } }), certManager: { scheduling: { nodeSelector: { a: "b" } } } }, { ...pool({ machineType: "c4a-standard-4" }), certManager: { scheduling: { nodeSelector: { "kubernetes.io/arch": "arm64" } } } }],
  ["unschedulable", "certManager.scheduling", "us-east1-b", certManager({ scheduling: { nodeSelector: { [ZONE]: "us-east1-b" } } }), { ...pool({ zones: ["europe-west1-d"] }), certManager: { scheduling: { nodeSelector: { [ZONE]: "europe-west1-d" } } } }],
  ["unschedulable", "certManager.webhook.scheduling", "can have only 6", webhook(7, apart(HOST)), webhook(6, apart(HOST))],
  ["unschedulable", "certManager.webhook.scheduling", "can have only 3", webhook(4, apart(ZONE)), webhook(3, apart(ZONE))],
  ["unschedulable", "certManager.webhook.scheduling", "places only 6 of 7", webhook(7, spread({})), webhook(7, spread({ nodeTaintsPolicy: "Honor" }))],
  ["unschedulable", "certManager.scheduling", "keeps them apart on 8 nodes", certManager({ scheduling: apart(HOST, { matchLabels: { "app.kubernetes.io/instance": "cert-manager" } }) }), certManager({ scheduling: apart(HOST) })],
  ["unschedulable", "certManager.scheduling", "together they request", gke({ nodePools: { a: { machineType: "e2-medium", maxNodes: 1 } }, certManager: { controller: { resources: { requests: { cpu: "450m" } } } } }), gke({ nodePools: { a: { machineType: "e2-micro", maxNodes: 1 } } })],
  ["unschedulable", "certManager.scheduling", "Join a node to `workers`", declared({ masters: { count: 1, taints: [DEDICATED] }, workers: { count: 0 } }), declared({ masters: { count: 1, taints: [DEDICATED] }, workers: { count: 1 } })],
  ["placement-unproved", "certManager.scheduling", "may lack the label", certManager({ scheduling: { nodeSelector: { "cloud.google.com/new-label": "a" } } }), { ...pool({ machineType: "z9-huge" }), acknowledge: { "catalog-doubtful": "it is new" }, certManager: { scheduling: { nodePool: "other" }, webhook: { resources: { requests: { cpu: 999 } } } } }],
  ["placement-unproved", "certManager.scheduling", "not proved", declared(undefined), EXISTING],
  ["node-pool-not-selectable", "certManager.scheduling.nodePool", "also run on b", declared({ a: { count: 1 }, b: { count: 1 } }, { scheduling: { nodePool: "a" } }), declared({ a: { count: 1 }, b: { count: 1, taints: [DEDICATED] } }, { scheduling: { nodePool: "a" } })],
  ["unschedulable", "certManager.scheduling", "nvidia.com/gpu", certManager({ webhook: { resources: { limits: { "nvidia.com/gpu": 1 } } } }), { ...pool({ machineType: "g2-standard-4", gpu: { type: "nvidia-l4" } }), certManager: { webhook: { resources: { limits: { "nvidia.com/gpu": 1 } } } } }],
  ["placement-unproved", "certManager.scheduling", "example.com/dongle", certManager({ webhook: { resources: { limits: { "example.com/dongle": 1 } } } }), certManager({ webhook: { resources: { limits: { cpu: 1 } } } })],
  ["unschedulable", "certManager.scheduling", "together they have 9 pods", gke({ nodePools: { a: { maxNodes: 1, maxPodsPerNode: 8 } }, certManager: { webhook: { replicas: 4 } } }), gke({ nodePools: { a: { maxNodes: 1, maxPodsPerNode: 9 } }, certManager: { webhook: { replicas: 4 } } })],
]);

test("a refusal gives each pool's reason and a fix", () => {
  const { errors, placement } = check(
    certManager({ webhook: { scheduling: { nodeSelector: { "example.com/role": "platform" } } } }),
  );
  expect(errors.map(({ message }) => message.split("\n"))).toEqual([
    [
      "webhook would stay Pending: no node pool fits.",
      "  general:  lacks the label example.com/role=platform",
      "  platform: has the taint dedicated=platform:NoSchedule, which the pod does not tolerate",
      "  To run it on `platform`, write: scheduling: { nodePool: platform }",
    ],
  ]);
  expect(placement).toEqual({
    controller: ["general"],
    webhook: [],
    cainjector: ["general"],
    startupapicheck: ["general"],
  });
});

test("a pool that is excluded by GKE's own label is not offered as the fix", () => {
  const matchExpressions = [{ key: "cloud.google.com/gke-nodepool", operator: "NotIn", values: ["general"] }];
  const nodeAffinity = {
    requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: [{ matchExpressions }] },
  };
  const messages = check(certManager({ scheduling: { affinity: { nodeAffinity } } })).findings.map(
    ({ message }) => message,
  );
  expect(messages[0]).toContain("Write `key: cdktf-gke-platform/node-pool`");
  expect(messages.join()).not.toContain("nodePool: general");
});
