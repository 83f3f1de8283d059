// `gke-platform sandbox` as a user runs it.
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, utimesSync } from "node:fs";
import { createServer } from "node:net";
import * as path from "node:path";
import { parse } from "yaml";
import { kubeconfigFor } from "../../lib/tools/sandbox/cluster/kubeconfig";
import { listen, poll } from "../../lib/tools/sandbox/loopback";
import { cli, CLI, fileWith, folderWith, start } from "../support/cli";
import { EXISTING, GKE, ROOT } from "../support/configs";

/** Its own temporary folder, so that what a run leaves there, or in a process, shows. */
function isolated() {
  const TMPDIR = folderWith();
  const mentions = (id) => {
    try {
      return readFileSync(`/proc/${id}/environ`, "latin1").includes(TMPDIR);
    } catch {
      return false;
    }
  };
  const processes = () => readdirSync("/proc").filter((id) => /^\d+$/.test(id) && mentions(id));
  return { env: { TMPDIR }, processes, leftovers: () => [...readdirSync(TMPDIR), ...processes()] };
}

test("two runs at once leave nothing; one rehearses a change, and one gives its command the output and the status", async () => {
  const { env, leftovers } = isolated();
  const changed = fileWith({ ...EXISTING, namespaces: { shop: {} }, certManager: { webhook: { replicas: 1 } } });
  const [change, command] = await Promise.all([
    cli(["sandbox", fileWith(EXISTING), changed, "--engine", "tofu"], { env }),
    cli(["sandbox", "examples/openshift.yaml", "--", "sh", "-c", "kubectl get certmanagers -o name; exit 7"], { env }),
  ]);
  expect(change.stdout).toMatch(
    /1 to update, 1 to create\n +update +certManager: .*values.webhook.replicaCount 3 -> 1.*\n +create +namespaces.shop\n/,
  );
  expect(command).toEqual({
    status: 7,
    stdout: "certmanager.operator.openshift.io/cluster\n",
    stderr: expect.stringContaining("no operator runs"),
  });
  expect(leftovers()).toEqual([]);
});

test("a failure shows its cause and its log, and leaves nothing", async () => {
  const { env, leftovers } = isolated();
  const { status, stderr } = await cli(
    ["sandbox", fileWith({ ...EXISTING, namespaces: { shop: {} } }), fileWith(EXISTING)],
    { env },
  );
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/Error: [^]*to_delete_a_namespace_first_deploy_it[^]*terraform\.log.*--keep/),
  ]);
  expect(leftovers()).toEqual([]);
});

test("Ctrl-C in the middle of a deploy leaves nothing", async () => {
  const { env, leftovers, processes } = isolated();
  const { child, result, done } = start(process.execPath, [CLI, "sandbox", fileWith(GKE)], { env });
  await poll(async () => result.stderr.includes("created google_container_cluster"), 300);
  expect(processes().length).toBeGreaterThan(6);
  child.kill("SIGINT");
  expect((await done).status).toBe(130);
  expect(leftovers()).toEqual([]);
});

test("the next run clears away what kill -9 has left, under a TMPDIR too long for a socket", async () => {
  const { env: given, processes } = isolated();
  const env = { TMPDIR: path.join(given.TMPDIR, "long".repeat(40)) };
  mkdirSync(env.TMPDIR);
  const args = ["sandbox", fileWith({ ...EXISTING, certManager: { installer: "none" }, namespaces: { shop: {} } })];
  const { child, result, done } = start(process.execPath, [CLI, ...args], { env });
  await poll(async () => result.stderr.includes("Planning"), 300);
  child.kill("SIGKILL");
  await done;
  expect([processes().length > 3, readdirSync(env.TMPDIR).length]).toEqual([true, 1]);
  expect((await cli(args, { env })).status).toBe(0);
  expect([processes(), readdirSync(env.TMPDIR)]).toEqual([[], []]);
});

test("the user's state, backend, kubeconfig and credentials are neither read nor changed", async () => {
  let connections = 0;
  const real = await listen(createServer((socket) => (connections++, socket.destroy())));
  const url = `https://127.0.0.1:${real.port}`;
  const files = {
    "terraform.demo.tfstate": { version: 4, serial: 9, resources: [] },
    ".kube/config": kubeconfigFor(url, undefined, { token: "real" }, "management"),
    ".config/gcloud/application_default_credentials.json": { type: "authorized_user", token_uri: url },
    ".docker/config.json": { auths: {} },
    ".terraformrc": "this would not parse",
  };
  const certManager = { imagePullSecrets: [{ name: "mirror", dockerConfigFile: "~/.docker/config.json" }] };
  const home = folderWith({
    ...files,
    "configs/a.yaml": { ...GKE, state: { bucket: "real-bucket" } },
    "configs/b.yaml": { ...EXISTING, name: "other", certManager },
  });
  const paths = Object.keys(files).map((name) => path.join(home, name));
  // Reading a file that was last read before it was written updates its access time.
  const times = () => paths.map((file) => statSync(file)).map(({ atimeMs, mtimeMs }) => [atimeMs, mtimeMs]);
  for (const file of paths) utimesSync(file, 1, 2);
  const [before, listing] = [times(), readdirSync(home, { recursive: true })];
  const XDG_CACHE_HOME = process.env.XDG_CACHE_HOME ?? path.join(process.env.HOME, ".cache");
  const env = {
    HOME: home,
    XDG_CACHE_HOME,
    KUBECONFIG: paths[1],
    KUBE_CONFIG_PATH: paths[1],
    KUBE_HOST: url,
    GOOGLE_APPLICATION_CREDENTIALS: paths[2],
    GOOGLE_STORAGE_CUSTOM_ENDPOINT: url,
    HTTPS_PROXY: url,
  };

  const { status, stderr } = await cli(["sandbox", "configs"], { env, cwd: home });
  real.close();
  expect([status, stderr]).toEqual([0, expect.anything()]);
  expect({ connections, times: times(), listing: readdirSync(home, { recursive: true }) }).toEqual({
    connections: 0,
    times: before,
    listing,
  });
});

test("an install that was killed is cleared away, and one that fails shows why", async () => {
  const cache = folderWith();
  const abandoned = path.join(cache, "cdktf-gke-platform", "partial-4194305-old");
  mkdirSync(abandoned, { recursive: true });
  const bin = folderWith({ micromamba: '#!/bin/sh\n/bin/mkdir -p "$4"\necho "the network went away"\nexit 1\n' });
  chmodSync(path.join(bin, "micromamba"), 0o755);
  const failed = await cli(["sandbox", fileWith(EXISTING)], { env: { XDG_CACHE_HOME: cache, PATH: bin } });
  expect([failed.status, failed.stderr]).toEqual([1, expect.stringContaining("the network went away")]);
  expect(readdirSync(path.dirname(abandoned))).toEqual([]);

  expect((await cli(["sandbox", fileWith(EXISTING)], { env: { XDG_CACHE_HOME: cache } })).status).toBe(0);
  expect(existsSync(abandoned)).toBe(false);
});

test("the manual's command lists the issuer and the certificates of platform.yaml", async () => {
  const [, command] = /^npx gke-platform (sandbox platform.yaml -- .*)$/m.exec(
    readFileSync(path.join(ROOT, "docs", "sandbox.md"), "utf8"),
  );
  const { status, stdout } = await cli(command.split(" "));
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(/clusterissuer.cert-manager.io\/internal[^]*shop +certificate.cert-manager.io\/shop-tls/),
  ]);
});

test("--keep keeps the logs and the state, and no process", async () => {
  const { env, processes } = isolated();
  const { status, stderr } = await cli(["sandbox", "examples/kubeconfig.yaml", "--engine", "tofu", "--keep"], { env });
  const [, folder] = /the state are in (\S+)/.exec(stderr);
  const kept = [
    "logs/tofu.log",
    `state/${parse(readFileSync(`${ROOT}/examples/kubeconfig.yaml`, "utf8")).name}.tfstate`,
  ].map((name) => existsSync(path.join(folder, name)));
  expect([status, kept, processes()]).toEqual([0, [true, true], []]);
});
