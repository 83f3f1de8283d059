import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { formatPath } from "../../../../lib/core/findings/findings";
import { credentialIn } from "../../../../lib/tools/import/credentials";
import { describeWith } from "../../../support/sandbox";

// prettier-ignore
test.each([
  ["https_proxy", { https_proxy: "http://me:hunter2@proxy:3128" }],
  ["http_proxy", { http_proxy: "me:hunter2@proxy:3128" }],
  ["extraEnv[0].value", { extraEnv: [{ name: "AWS_SECRET_ACCESS_KEY", value: "abc" }] }],
  ["webhook.extraArgs[1]", { webhook: { extraArgs: ["--v=2", "--vault-token=abc"] } }],
  ["extraObjects[0]", { extraObjects: ["apiVersion: v1\nkind: Secret\ndata: { a: b }"] }],
  ["extraObjects[0]", { extraObjects: [{ kind: "Secret", stringData: { a: "b" } }] }],
  ["podAnnotations.a", { podAnnotations: { a: "-----BEGIN EC PRIVATE KEY-----" } }],
  ["config.apiKey", { config: { apiKey: "abc" } }],
])("%s is a credential", (path, values) => {
  expect(formatPath(credentialIn(values) ?? [])).toBe(path);
});

test("a reference to a Secret, a digest or a selector is none", () => {
  const values = {
    extraEnv: [{ name: "API_TOKEN", valueFrom: { secretKeyRef: { name: "cloudflare", key: "token" } } }],
    extraArgs: [
      "--dns01-recursive-nameservers=8.8.8.8:53",
      "--enable-certificate-owner-ref=true",
      "--token=$(API_TOKEN)",
    ],
    image: { repository: "mirror:5000/controller", digest: `sha256:${"a1".repeat(32)}` },
    global: { imagePullSecrets: [{ name: "mirror" }] },
    automountServiceAccountToken: false,
    volumes: [{ secret: { secretName: "ca", items: [{ key: "token", path: "token" }] } }],
    topologySpreadConstraints: [{ topologyKey: "zone" }],
    serviceAccount: {
      annotations: {
        "iam.gke.io/gcp-service-account": "dns@acme.iam.gserviceaccount.com",
        "eks.amazonaws.com/role-arn": "arn:aws:iam::1:role/a",
      },
    },
    podAnnotations: { "cert-manager.io/inject-ca-from-secret": "cert-manager/ca" },
  };
  expect(credentialIn(values)).toBeUndefined();
});

describeWith(["CERT_MANAGER_CHART"], "the official chart's own values", () => {
  test("hold none", () => {
    expect(credentialIn(parse(readFileSync(`${process.env.CERT_MANAGER_CHART}/values.yaml`, "utf8")))).toBeUndefined();
  });
});
