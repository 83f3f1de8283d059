// The doctor's first steps, against servers on loopback that stand for an API server and a proxy.
import { createServer } from "node:http";
import { listen } from "../../../../lib/tools/sandbox/loopback";
import { cli, folderWith } from "../../../support/cli";

async function doctor(cluster, user = {}, env = {}) {
  const config = {
    "current-context": "work",
    contexts: [{ name: "work", context: { cluster: "c", user: "u" } }],
    clusters: [{ name: "c", cluster }],
    users: [{ name: "u", user }],
  };
  const KUBECONFIG = `${folderWith({ config })}/config`;
  const { status, stdout } = await cli(["doctor", "--json"], {
    env: { KUBECONFIG, NO_PROXY: "", no_proxy: "", ...env },
  });
  return { status, ...JSON.parse(stdout) };
}

async function serving(server, use) {
  const listener = await listen(server);
  try {
    await use(`127.0.0.1:${listener.port}`);
  } finally {
    listener.close();
  }
}

test.each([
  [process.execPath, "ended with status 3"],
  ["no-such-plugin", "could not be started"],
])("a credential plugin that fails is a failed login (%#)", async (command, words) => {
  const exec = { apiVersion: "v1", command, args: ["-e", "process.exit(3)", "hunter2"] };
  const result = await doctor({ server: "https://127.0.0.1:1" }, { exec });
  expect(result).toMatchObject({
    status: 1,
    context: "work",
    findings: [{ code: "not-signed-in", cause: expect.stringContaining(words) }],
  });
  expect(JSON.stringify(result)).not.toContain("hunter2");
});

test("a proxy that refuses is named without its password, whether the kubeconfig or the environment has it", async () => {
  const proxy = createServer().on("connect", (_, socket) => socket.end("HTTP/1.1 407 Who are you\r\n\r\n"));
  await serving(proxy, async (address) => {
    const [server, url] = ["https://cluster.invalid", `http://me:hunter2@${address}`];
    const cause = expect.stringContaining(`the proxy http://***@${address}`);
    for (const result of [
      await doctor({ server, "proxy-url": url }),
      await doctor({ server }, {}, { HTTPS_PROXY: url }),
    ]) {
      expect(result.findings).toMatchObject([{ code: "proxy-failing", cause }]);
    }
    expect((await doctor({ server, "proxy-url": `socks5://${address}` })).findings).toMatchObject([
      { code: "proxy-failing" },
    ]);
  });
});

test("a request that is throttled is sent again", async () => {
  const seen = new Set();
  const api = createServer(({ url }, response) => {
    const status = seen.has(url) ? 200 : 429;
    seen.add(url);
    response.writeHead(status, { "retry-after": "0", "content-type": "application/json" }).end('{"items":[]}');
  });
  await serving(api, async (address) => {
    expect((await doctor({ server: `http://${address}` })).findings).toMatchObject([{ code: "not-installed" }]);
  });
});
