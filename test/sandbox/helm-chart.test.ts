import { withRig } from "../../harness/rig";
import { TEST_CHART } from "../../harness/walk/issuing-samples";
import { HelmChart, PlatformStack } from "../../lib";
import { DEDICATED, GKE } from "../support/configs";
import { getJson } from "../support/sandbox";

test("a chart that extends a stack from a config runs on the pool that the proof named", () =>
  withRig({}, async (rig) => {
    const [chart, motd] = [TEST_CHART, "${var.x} {{ .Values }}"];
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
