import { withRig } from "../../harness/rig";
import { HelmChart, PlatformStack } from "../../lib";
import { folderWith } from "../support/cli";
import { DEDICATED, GKE } from "../support/configs";
import { getJson } from "../support/sandbox";

const CHART = {
  "Chart.yaml": "apiVersion: v2\nname: web\nversion: 1.0.0\n",
  "templates/deployment.yaml": `apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web }, annotations: { motd: {{ toJson .Values.motd }} } }
    spec:
      nodeSelector: {{ toJson .Values.server.nodeSelector }}
      tolerations: {{ toJson .Values.server.tolerations }}
      containers: [{ name: web, image: none }]
`,
};

test("a chart that extends a stack from a config runs on the pool that the proof named", () =>
  withRig({}, async (rig) => {
    const [chart, motd] = [folderWith(CHART), "${var.x} {{ .Values }}"];
    let placement;
    await rig.deploy((app) => {
      const stack = new PlatformStack(app, "demo", { ...GKE, namespaces: { tools: {} } });
      const nodePool = stack.cluster.addNodePool("tools", { taints: [DEDICATED] });
      const namespace = stack.namespaces.get("tools");
      const props = {
        name: "web",
        chart,
        namespace,
        scheduling: { nodePool },
        schedulingAt: ["server"],
        values: { motd },
      };
      placement = new HelmChart(stack, "web", props).placement;
    });
    const [pod] = (await getJson(rig, "pods", "-n", "tools")).items;
    const node = await getJson(rig, `node/${pod.spec.nodeName}`);
    expect(placement).toEqual({ web: [node.metadata.labels["cdktf-gke-platform/node-pool"]] });
    expect([placement.web, pod.metadata.annotations.motd, await rig.plan()]).toEqual([["tools"], motd, []]);
  }));
