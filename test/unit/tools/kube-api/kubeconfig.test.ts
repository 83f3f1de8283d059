import * as path from "node:path";
import { currentContext } from "../../../../lib/tools/kube-api/kubeconfig";
import { proxyFor } from "../../../../lib/tools/kube-api/proxy";
import { folderWith } from "../../../support/cli";

const SERVER = "https://127.0.0.1:1";
const config = (cluster, user) => ({
  "current-context": "work",
  contexts: [{ name: "work", context: { cluster: "c", user: "u" } }],
  clusters: [{ name: "c", cluster: { server: SERVER, ...cluster } }],
  users: [{ name: "u", user }],
});

function contextFrom(files, names = ["config"]) {
  const folder = folderWith(files);
  const KUBECONFIG = names.map((name) => path.join(folder, name)).join(path.delimiter);
  const replaced = jest.replaceProperty(process, "env", { PATH: process.env.PATH, KUBECONFIG });
  try {
    return currentContext();
  } finally {
    replaced.restore();
  }
}

test("a path is relative to its file, and inline data is base64", () => {
  const user = { tokenFile: "token", "client-key-data": btoa("KEY") };
  const files = {
    "a/config": config({ "certificate-authority": "ca.pem" }, user),
    "a/ca.pem": "CA",
    "a/token": "abc\n",
  };
  const { name, server, options } = contextFrom(files, ["a/config"]);
  expect([name, server, `${options.ca}`, `${options.key}`]).toEqual(["work", SERVER, "CA", "KEY"]);
  expect(options).toMatchObject({ headers: { authorization: "Bearer abc" }, rejectUnauthorized: true });
});

test("of several files the first decides, and a missing one is skipped", () => {
  const first = { users: [{ name: "u", user: { token: "first" } }] };
  const { options } = contextFrom({ first, second: config({}, { token: "second" }) }, ["missing", "first", "second"]);
  expect(options.headers).toEqual({ authorization: "Bearer first" });
});

test("a credential plugin gets its arguments and its environment", () => {
  const print =
    "JSON.stringify({ status: { token: process.env.WHO + JSON.parse(process.env.KUBERNETES_EXEC_INFO).kind } })";
  const exec = {
    apiVersion: "v1",
    command: process.execPath,
    args: ["-p", print],
    env: [{ name: "WHO", value: "me-" }],
  };
  expect(contextFrom({ config: config({}, { exec }) }).options.headers).toEqual({
    authorization: "Bearer me-ExecCredential",
  });
});

test.each([
  ["https://api.acme.dev", "", true],
  ["https://127.0.0.1:6443", "", false],
  ["https://api.acme.dev", "other.dev, acme.dev", false],
  ["https://acme.dev", ".acme.dev", true],
  ["https://notacme.dev", "acme.dev", true],
  ["https://api.acme.dev:6443", "acme.dev:443", true],
  ["https://10.1.2.3", "::1/128,10.0.0.0/8", false],
  ["https://11.1.2.3", "10.0.0.0/8", true],
  ["https://api.acme.dev", "*", false],
])("%s with NO_PROXY=%s goes through HTTPS_PROXY: %s", (server, no_proxy, isProxied) => {
  const replaced = jest.replaceProperty(process, "env", { https_proxy: "127.0.0.1:2", no_proxy });
  const proxy = proxyFor(server);
  replaced.restore();
  expect(proxy).toBe(isProxied ? "http://127.0.0.1:2" : undefined);
});

test("the kubeconfig can turn verification off, and a proxy on", () => {
  const lax = { "insecure-skip-tls-verify": true, "proxy-url": "http://127.0.0.1:2" };
  const [plain, proxied] = [{}, lax].map((cluster) => contextFrom({ config: config(cluster, {}) }).options);
  expect([plain.rejectUnauthorized, plain.agent]).toEqual([true, undefined]);
  expect(proxied).toMatchObject({ rejectUnauthorized: false, agent: { proxy: { port: "2" } } });
});

test.each([[{}], [{ config: "" }], [{ config: { ...config({}, {}), "current-context": "gone" } }]])(
  "without a current context there is no server (%#)",
  (files) => expect(contextFrom(files)).toBeUndefined(),
);
