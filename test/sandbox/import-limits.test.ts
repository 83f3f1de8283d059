// What `import` does with a cert-manager that it cannot take over, with few rights, and with a large cluster.
import { fillByHand } from "../../harness/estate";
import { outlineChart } from "../../lib/tools/sandbox/charts";
import { kubeconfigFor } from "../../lib/tools/sandbox/cluster/kubeconfig";
import { cli, fileWith } from "../support/cli";
import { EXISTING } from "../support/configs";
import { imported } from "../support/moving-in";
import { useRig } from "../support/sandbox";

const the = useRig();
const helm = (...args) => the.rig.sandbox.tool("helm", [...args, "--namespace=cert-manager"], the.rig.cluster);
const install = (version, ...args) =>
  helm(
    "upgrade",
    "--install",
    "--create-namespace",
    "--reset-values",
    "cert-manager",
    outlineChart(the.rig.sandbox.workspace, version),
    "--set=crds.enabled=true",
    ...args,
  );
const kubectl = (line) => the.rig.kubectl(...line.split(" "));

beforeAll(() => the.rig.deploy({ ...EXISTING, certManager: { installer: "none" } }));

// prettier-ignore
test.each([
  ["No cert-manager runs here", () => undefined],
  ["It is v1.18.2, and 1.20 and 1.21 are supported", () => install("v1.18.2")],
  ["values.https_proxy holds a credential", () => install("v1.21.1", "--set=https_proxy=http://me:hunter2@proxy")],
  ["cert-manager-webhook was changed outside Helm", async () => (await install("v1.21.1"), kubectl("scale deployment cert-manager-webhook -n cert-manager --replicas=2"))],
  ["It belongs to Flux", () => kubectl("label deployment cert-manager -n cert-manager helm.toolkit.fluxcd.io/name=a")],
  ["It was not installed with Helm", async () => (await kubectl("label deployment cert-manager -n cert-manager helm.toolkit.fluxcd.io/name-"), kubectl("annotate deployment cert-manager -n cert-manager meta.helm.sh/release-name-"))],
])("installer: none, with the reason: %s", async (words, arrange) => {
  await arrange();
  const { text, config, stderr } = await imported(the.rig);
  expect([config.certManager, config.adopt?.certManager]).toEqual([{ installer: "none" }, undefined]);
  expect([text, stderr, text + stderr]).toEqual([expect.stringContaining(words), expect.stringContaining(words), expect.not.stringContaining("hunter2")]);
});

test("missing rights give an error and no config, and Secrets are listed only in cert-manager's namespace", async () => {
  await kubectl("annotate deployment cert-manager -n cert-manager meta.helm.sh/release-name=cert-manager");
  const { server, authority } = the.rig.cluster.controlPlane;
  const KUBECONFIG = fileWith(kubeconfigFor(server, authority.pem.cert, await authority.issue("CN=reader")));
  const grant = async (scope, name, resources) => {
    await kubectl(`create ${scope}role ${name} --verb=list --resource=${resources} -n cert-manager`);
    await kubectl(`create ${scope}rolebinding ${name} --${scope}role=${name} --user=reader -n cert-manager`);
  };
  const refusal = (words) => ({ status: 1, stdout: "", stderr: expect.stringMatching(words) });
  await grant("cluster", "core", "nodes,namespaces,resourcequotas,deployments,issuers,clusterissuers");
  expect(await cli(["import"], { env: { KUBECONFIG } })).toEqual(
    refusal(/^No config was written.*\n {2}certificates: this account may not list them\nSign in/),
  );
  await grant("cluster", "more", "certificates");
  expect(await cli(["import"], { env: { KUBECONFIG } })).toEqual(
    refusal(/Helm's Secrets in cert-manager: this account may not/),
  );
  await grant("", "records", "secrets");
  expect((await imported(the.rig, [], KUBECONFIG)).config.name).toBe("sandbox");
});

test("--gke refuses a cluster that is not there, and one that the context is not of", async () => {
  const { rig } = the;
  const env = { ...rig.sandbox.preflightEnv, KUBECONFIG: rig.cluster.controlPlane.kubeconfig };
  const attempt = (name) => cli(["import", "--gke", name], { env });
  rig.sandbox.google.store.put("projects/demo-project/locations/europe-west1/clusters/other", { name: "other" });
  expect([
    await attempt("demo-project/europe-west1/none"),
    await attempt("demo-project/europe-west1/other"),
    await attempt("other"),
  ]).toMatchObject([
    { status: 1, stdout: "", stderr: expect.stringContaining("has no cluster none") },
    { status: 1, stdout: "", stderr: expect.stringContaining("get-credentials other") },
    { status: 2, stdout: "", stderr: expect.stringContaining("PROJECT/LOCATION/NAME") },
  ]);
});

test("more namespaces and certificates than one page holds are all there", async () => {
  await fillByHand(the.rig.cluster.client, 520);
  const { adopt } = (await imported(the.rig)).config;
  expect([adopt.namespaces.length, adopt.certificates.length]).toEqual([521, 520]);
});
