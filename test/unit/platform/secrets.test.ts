import { Testing } from "cdktf";
import * as fc from "fast-check";
import { inspect } from "../../../lib/tools/cli/targets";
import { check } from "../../support/check";
import { cli, fileWith, folderWith } from "../../support/cli";
import { EXISTING } from "../../support/configs";
import { testRules } from "../../support/rule-cases";
import { certManager, FROM_MANAGER, gke, shop } from "../../support/rule-configs";

const secret = (source) => ({ secrets: { login: { token: source } } });
const SOME_FILE = __filename;
const elsewhere = (entry) => ({ ...EXISTING, namespaces: { shop: entry } });

// prettier-ignore
testRules([
  ["secret-file-missing", "namespaces.shop.secrets.login.token.file", "a plan does", shop(secret({ file: "/missing" })), shop(secret({ file: SOME_FILE }))],
  ["secret-file-missing", "certManager.imagePullSecrets[0].dockerConfigFile", "a plan does", certManager({ imagePullSecrets: [{ name: "a", dockerConfigFile: "/missing" }] }), certManager({ imagePullSecrets: [{ name: "a", dockerConfigFile: SOME_FILE }] })],
  ["invalid-value", "namespaces.shop.secrets.login.token", "which project", elsewhere(secret({ secretManager: "login" })), elsewhere(secret(FROM_MANAGER))],
  ["conflicting-settings", "namespaces.shop.quota", "that the stack creates", elsewhere({ existing: true, quota: { pods: 1 } }), elsewhere({ existing: true, ...secret(FROM_MANAGER) })],
  ["wrong-namespace", "namespaces.shop", "no namespace", shop({ existing: true }), gke({ namespaces: { "kube-system": { existing: true, ...secret(FROM_MANAGER) } } })],
]);

test("a file is found from the config that names it, and synth does not read it", () => {
  const folder = folderWith({
    "prod/platform.yaml": { extends: "../base.yaml", name: "prod" },
    "base.yaml": shop(secret({ file: "token" })),
    token: "hunter2",
  });
  const [{ findings, stack }] = inspect(`${folder}/prod/platform.yaml`);
  const output = Testing.synth(stack);
  expect([findings, output.includes(`${folder}/token`), output.includes("hunter2")]).toEqual([[], true, false]);
});

const chart = (options) => gke({ charts: { a: { chart: "a", version: "1.0.0", namespace: "default", ...options } } });
const PLACES = {
  "certManager.chart": (login) => certManager({ chart: `oci://${login}@registry.acme.dev/cert-manager` }),
  "certManager.imageRegistry": (login) => certManager({ imageRegistry: `${login}@registry.acme.dev/mirror` }),
  "charts.a.chart": (login) => chart({ chart: `https://${login}@charts.acme.dev/a-1.0.0.tgz` }),
  "charts.a.repository": (login) => chart({ repository: `https://${login}@charts.acme.dev` }),
  "charts.a.images[0]": (login) => chart({ chart: "oci://a.dev/a", images: [`${login}@registry.acme.dev/a:1`] }),
  "issuers.a.vault.server": (login) =>
    gke({
      issuers: {
        a: { vault: { server: `https://${login}@vault.acme.dev`, path: "a", auth: { clientCertificate: {} } } },
      },
    }),
};

test.each(Object.entries(PLACES))("any password in %s is refused, and not repeated", (path, configWith) => {
  const around = fc.string({ unit: fc.constantFrom(..."aZ9/:@#?%+=-_.!$"), maxLength: 5 });
  const property = fc.property(around, around, (before, after) => {
    const { errors, findings, merged } = check(configWith(`ci:p${before}hunter2${after}`));
    expect(errors).toContainEqual(expect.objectContaining({ path, message: expect.stringContaining("a password") }));
    expect(JSON.stringify([findings, merged])).not.toContain("hunter2");
  });
  fc.assert(property, { seed: 1, numRuns: 15 });
});

test("a port and a digest are no password", () => {
  const digest = `@sha256:${"a".repeat(64)}`;
  expect(
    check(chart({ chart: `oci://a.dev:5000/b${digest}`, images: [`a.dev:5000/b:1${digest}`, `b:1${digest}`] })).errors,
  ).toEqual([]);
});

test.each([
  ["in place of its source", shop(secret("hunter2"))],
  ["in place of its keys", shop({ secrets: { login: "hunter2" } })],
  ["under a key of its own", shop(secret({ value: "hunter2" }))],
  ["in a URL with a typo elsewhere", chart({ repository: "htps//ci:hunter2@charts.acme.dev" })],
])("a secret that is written %s is printed by no form of check", async (_, config) => {
  for (const flags of [[], ["--json", "--print"]]) {
    const { status, stdout, stderr } = await cli(["check", fileWith(config), ...flags]);
    expect([status, (stdout + stderr).includes("hunter2")]).toEqual([1, false]);
  }
});
