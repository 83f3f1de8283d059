// --fetch-charts, against a registry and a repository on loopback.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { Authority } from "../../lib/tools/sandbox/cluster/authority";
import { listen, LOOPBACK } from "../../lib/tools/sandbox/loopback";
import { succeed } from "../support/app";
import { cli, fileWith, folderWith } from "../support/cli";
import { EXISTING, ROOT } from "../support/configs";

const sha256 = (content) => `sha256:${createHash("sha256").update(content).digest("hex")}`;

/** As much of an OCI registry, and of a Helm repository, as a pull needs. */
function filesOf(archive) {
  const config = JSON.stringify({ apiVersion: "v2", name: "web", version: "1.0.0" });
  const described = (mediaType, content) => ({ mediaType, digest: sha256(content), size: Buffer.byteLength(content) });
  const manifest = JSON.stringify({
    schemaVersion: 2,
    config: described("application/vnd.cncf.helm.config.v1+json", config),
    layers: [described("application/vnd.cncf.helm.chart.content.v1.tar+gzip", archive)],
  });
  return new Map<string, string | Buffer>([
    ...["1.0.0", sha256(manifest)].map((tag) => [`/v2/web/manifests/${tag}`, manifest] as const),
    ...[config, archive].map((blob) => [`/v2/web/blobs/${sha256(blob)}`, blob] as const),
    [
      "/index.yaml",
      JSON.stringify({ apiVersion: "v1", entries: { web: [{ ...JSON.parse(config), urls: ["web-1.0.0.tgz"] }] } }),
    ],
    ["/web-1.0.0.tgz", archive],
  ]);
}

test("a remote chart is fetched only when that is asked for", async () => {
  const folder = folderWith();
  await succeed(folder, `tar -czf web.tgz -C ${ROOT}/harness chart`);
  const [files, requests] = [filesOf(readFileSync(`${folder}/web.tgz`)), []];
  const authority = await Authority.create("registry");
  const registry = await listen(
    createServer(await authority.issue("CN=registry", [LOOPBACK]), ({ url }, response) => {
      requests.push(url);
      const content = files.get(url) ?? "";
      const headers = {
        "content-type": "application/vnd.oci.image.manifest.v1+json",
        "content-length": Buffer.byteLength(content),
        "docker-content-digest": sha256(content),
      };
      response.writeHead(content ? 200 : 404, headers).end(content);
    }),
  );
  const host = `${LOOPBACK}:${registry.port}`;
  const chart = (source) => ({ ...source, version: "1.0.0", namespace: "tools" });
  const config = (charts) =>
    fileWith({ ...EXISTING, certManager: { installer: "none" }, namespaces: { tools: {} }, charts });
  const file = config({
    first: chart({ chart: `oci://${host}/web` }),
    second: chart({ chart: "web", repository: `https://${host}` }),
  });
  const env = {
    SSL_CERT_FILE: fileWith(authority.pem.cert),
    NO_PROXY: LOOPBACK,
    HELM_CONFIG_HOME: folder,
    DOCKER_CONFIG: folder,
  };
  const rehearse = async (...args) => JSON.parse((await cli(["sandbox", "--json", ...args], { env })).stdout);
  try {
    expect([(await rehearse(file)).steps[0].notRehearsed.length, requests]).toEqual([2, []]);
    const { steps, pods, error } = await rehearse(file, "--fetch-charts");
    expect([error, steps[0].notRehearsed, pods.map(({ name }) => name.split("-")[0])]).toEqual([
      undefined,
      [],
      ["first", "second"],
    ]);
    expect((await rehearse(config({ lost: chart({ chart: `oci://${host}/none` }) }), "--fetch-charts")).error).toMatch(
      /^Fetching the chart lost failed/,
    );
  } finally {
    registry.close();
  }
});
