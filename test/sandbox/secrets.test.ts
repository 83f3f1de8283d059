import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { withRig } from "../../harness/rig";
import { mapValues } from "../../lib/core/terraform/tokens";
import { folderWith } from "../support/cli";
import { EXISTING } from "../support/configs";
import { converge, getJson, realChanges, useRig } from "../support/sandbox";

const the = useRig();
const MANAGED = "projects/demo-project/secrets/cloudflare";
const BINARY = Buffer.from([0, 255, 10, 200, 10]);
const PEM = "-----BEGIN KEY-----\nhunter-pem\n-----END KEY-----\n";
const folder = folderWith({ token: "\ufeffhunter-file-1\r\n", binary: BINARY, pem: PEM });
const inFile = (name) => ({ file: `${folder}/${name}` });
const secrets = {
  token: inFile("token"),
  binary: inFile("binary"),
  pem: inFile("pem"),
  managed: { secretManager: MANAGED },
};
const configWith = (login) => ({
  ...EXISTING,
  certManager: { installer: "none", namespace: "pki" },
  namespaces: { pki: { secrets: { login } } },
});

const addVersion = (value) =>
  the.rig.sandbox.google.call(`secretmanager POST ${MANAGED}:addVersion`, { payload: { data: btoa(value) } });
const stored = async () => mapValues<string, string>((await getJson(the.rig, "secret/login", "-n", "pki")).data, atob);

test("values arrive as they were meant: a typed line without its ending, and all else byte for byte", async () => {
  await addVersion("hunter-managed-1\n");
  await converge(the.rig, configWith(secrets));
  expect(await stored()).toEqual({
    token: "hunter-file-1",
    binary: BINARY.toString("latin1"),
    pem: PEM,
    managed: "hunter-managed-1",
  });
});

test("a changed file and a new version are each deployed", async () => {
  for (const change of [
    () => writeFileSync(`${folder}/token`, "hunter-file-2"),
    () => addVersion("hunter-managed-2"),
  ]) {
    await change();
    expect(realChanges(await the.rig.plan())).toEqual(["update kubernetes_secret_v1.namespaces_pki_secret-login"]);
    cpSync(`${the.rig.stack.folder}/plan`, the.rig.sandbox.workspace.path("changing.plan"));
    await the.rig.apply("plan");
  }
  expect(await stored()).toMatchObject({ token: "hunter-file-2", managed: "hunter-managed-2" });
  expect(await the.rig.plan()).toEqual([]);
});

test("no value is in the output, the state, a plan or a log, plain or in base64", () => {
  const root = the.rig.sandbox.workspace.folder;
  const names = readdirSync(root, { recursive: true, encoding: "utf8" }).filter((name) =>
    /(tf\.json|\.tfstate.*|plan|(terraform|plans|google)\.log)$/.test(name),
  );
  const contents = names.flatMap((name) => {
    const bytes = readFileSync(`${root}/${name}`);
    return (name.endsWith("plan") ? Object.values(unzipSync(bytes)) : [bytes]).map((each) => [
      name,
      Buffer.from(each).toString("latin1"),
    ]);
  });
  expect(names).toEqual(expect.arrayContaining(["changing.plan", "state/demo.tfstate", "logs/terraform.log"]));
  const forms = ["hunter-", btoa("hunter"), btoa(PEM)];
  expect(contents.filter(([, text]) => forms.some((form) => text.includes(form))).map(([name]) => name)).toEqual([]);
});

test("a key that is dropped goes from the Secret, and a deleted Secret comes back", async () => {
  await converge(the.rig, configWith({ token: secrets.token }));
  expect(Object.keys(await stored())).toEqual(["token"]);
  await the.rig.kubectl("delete", "secret/login", "-n", "pki");
  await the.rig.apply();
  expect(await stored()).toEqual({ token: "hunter-file-2" });
});

test("a file that is missing stops the plan, and is named", async () => {
  rmSync(`${folder}/token`);
  expect(await the.rig.failure("plan")).toContain(`The file ${folder}/token is missing`);
});

test("so does a missing dockerConfigFile", async () => {
  await the.rig.load({
    ...EXISTING,
    certManager: { imagePullSecrets: [{ name: "mirror", dockerConfigFile: "/mirror.json" }] },
  });
  rmSync(the.rig.sandbox.workspace.path("stand-in-secret"));
  expect(await the.rig.failure("plan")).toContain("The file /mirror.json is missing");
});

test("OpenTofu deploys them too", () =>
  withRig({ engine: "tofu" }, async (rig) => {
    await converge(rig, configWith({ pem: secrets.pem, managed: secrets.managed }));
    expect(atob((await getJson(rig, "secret/login", "-n", "pki")).data.pem)).toBe(PEM);
  }));
