// The manual's commands for moving the state, against a bucket on loopback.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import * as path from "node:path";
import { text } from "node:stream/consumers";
import { withRig } from "../../harness/rig";
import { listen } from "../../lib/tools/sandbox/loopback";
import { EXISTING, ROOT } from "../support/configs";

/** As much of Cloud Storage as Terraform's backend calls. */
function bucket(objects) {
  return createServer(async (request, response) => {
    const url = new URL(request.url, "http://bucket");
    const name = url.searchParams.get("name") ?? decodeURIComponent(url.pathname).replace(/^.*acme-state\/(o\/?)?/, "");
    const answer = (status, body = "{}") => response.writeHead(status).end(body);
    if (request.method === "POST") {
      const [, , media] = (await text(request)).split(`--${request.headers["content-type"].split("=")[1]}`);
      objects.set(name, media.slice(media.indexOf("\r\n\r\n") + 4, -2));
      return answer(200, JSON.stringify({ name, generation: "1" }));
    }
    if (request.method === "DELETE") return answer(objects.delete(name) ? 200 : 404);
    return name === "" ? answer(200) : answer(objects.has(name) ? 200 : 404, objects.get(name));
  });
}

test("the state moves from its file to a bucket, and the plan there is empty", () =>
  withRig({}, async (rig) => {
    const manual = readFileSync(path.join(ROOT, "docs", "operating.md"), "utf8");
    const [pull, init, push] = /## Moving the state[^]*?\n## /.exec(manual)[0].match(/(?<=`)terraform [^`]+/g);
    const { workspace } = rig.sandbox;
    const objects = new Map();
    const server = await listen(bucket(objects));
    const run = (line) => {
      const env = {
        ...rig.sandbox.terraformEnv(),
        GOOGLE_BACKEND_STORAGE_CUSTOM_ENDPOINT: `http://127.0.0.1:${server.port}/storage/v1/`,
      };
      return workspace.run(line, "terraform", "/bin/sh", ["-c", line], { cwd: rig.stack.folder, env });
    };
    try {
      await rig.deploy({ ...EXISTING, namespaces: { shop: {} } });
      await run(pull);
      // The sandbox redirects every backend to a file, so the bucket is written into its copy.
      rig.stack.config.terraform.backend = { gcs: { bucket: "acme-state", prefix: "demo" } };
      rig.sandbox.save(rig.stack);
      await run(init);
      await run(push);
      expect(objects.get("demo/default.tfstate")).toContain("kubernetes_namespace_v1");
      expect(await run("terraform plan -no-color")).toContain("No changes.");
    } finally {
      server.close();
    }
  }));
