// The README's way of moving in, in a new app, with the sandbox's rehearsal in place of cdktf's plan and deploy.
import { cpSync, readFileSync } from "node:fs";
import { newApp } from "../support/app";
import { cli, fileWith, folderWith } from "../support/cli";
import { EXISTING, ROOT } from "../support/configs";

const PREPARE = `
  helm install certs "$CHART" --namespace security --create-namespace --set crds.enabled=true --wait
  kubectl create namespace shop
  kubectl create quota compute --namespace shop --hard pods=10
  kubectl create --filename "$OBJECTS"
  state() { kubectl get namespaces,quota,deployments,pods,clusterissuers,certificates -A -o custom-columns=:.metadata.uid,:.metadata.generation; }
  before=$(state)`;

test("import, check, a plan and a deploy take a cluster over, and its config also rehearses from nothing", async () => {
  const [, manual] = /## Moving in[^]*?```sh\n([^]*?)```/.exec(readFileSync(`${ROOT}/README.md`, "utf8"));
  const script = manual.replace("npx cdktf diff", "rehearse --plan").replace("npx cdktf deploy", "rehearse");
  const custom = { apiVersion: "cert-manager.io/v1" };
  const items = [
    { ...custom, kind: "ClusterIssuer", metadata: { name: "own" }, spec: { selfSigned: {} } },
    {
      ...custom,
      kind: "Certificate",
      metadata: { name: "web", namespace: "shop" },
      spec: { secretName: "web", commonName: "web", issuerRef: { name: "own", kind: "ClusterIssuer" } },
    },
  ];
  const [cwd, outline] = [
    await newApp(),
    folderWith({ "Chart.yaml": { apiVersion: "v2", name: "cert-manager", version: "v1.21.1" } }),
  ];
  cpSync(`${ROOT}/charts/outline`, outline, { recursive: true, force: false });
  const env = {
    CHART: process.env.CERT_MANAGER_CHART ?? outline,
    OBJECTS: fileWith({ apiVersion: "v1", kind: "List", items }),
  };
  const empty = fileWith({ ...EXISTING, name: "empty", certManager: { installer: "none" } });
  const command = ["bash", "-ec", `${PREPARE}\n${script}\ntest "$(state)" = "$before"`];

  const { status, stdout, stderr } = await cli(["sandbox", empty, "--chart", env.CHART, "--", ...command], {
    cwd,
    env,
  });
  expect([status, status && stderr]).toEqual([0, 0]);
  expect(stdout).toMatch(/platform.yaml: 0 errors[^]*the app: 6 to import\n/);
  expect(stdout).not.toMatch(/restart|replace|destroy/);

  const fresh = await cli(["sandbox"], { cwd });
  expect([fresh.status, fresh.stderr]).toEqual([0, expect.stringContaining("none of what `adopt` names")]);
});
