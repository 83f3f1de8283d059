// Each release's own output is deployed, and then today's output of the same config.
import { readdirSync, readFileSync } from "node:fs";
import * as path from "node:path";
import { parse } from "yaml";
import { ROOT } from "../support/configs";
import { getJson, refusalOf, summarize, uidsOf, useRig } from "../support/sandbox";

const fixtures = path.join(ROOT, "test", "fixtures");
const KEY = "projects/acme-keys/locations/europe-west1/keyRings/gke/cryptoKeys/secrets";
const KEPT = ["namespaces,crds,deployments,pods,clusterissuers,certificates", "-A"];

/** What the changelog names. Anything else that an upgrade does to a real thing fails the test. */
const ANNOUNCED = [
  /^create (terraform_data|google_kms_crypto_key_iam_member)\./,
  /^create helm_release\.cluster_access_wait-for-gateway-api$/,
  /^update (helm_release|google_container_\w+)\./,
];
const isUnannounced = (change) => !ANNOUNCED.some((pattern) => pattern.test(change));

describe.each(readdirSync(fixtures))("an upgrade from release %s", (release) => {
  const the = useRig();
  const file = (name) => path.join(fixtures, release, name);
  const config = parse(readFileSync(file("platform.yaml"), "utf8"));

  test("that also drops a protected namespace stops at plan", async () => {
    await (await the.rig.loadSynthesized(file("synthesized"))).apply();
    const certificates = { api: config.certificates.api };
    expect(await refusalOf(the.rig, { ...config, namespaces: { tools: {} }, certificates })).toMatch(
      /to_delete_a_namespace_first_deploy_it_with_deletionProtection_false\S*namespaces_shop/,
    );
  });

  test("that also takes the cluster as existing stops at plan", async () => {
    const { name, project, location } = config;
    const existing = { name, existingCluster: { gke: { name, project, location } } };
    expect(await refusalOf(the.rig, existing)).toContain("This state built the cluster");
  });

  test("replaces and destroys nothing, also from the state that the release stored", async () => {
    const { rig } = the;
    const { workspace, engine } = (await rig.load(config)).sandbox;
    expect(summarize(await rig.plan()).filter(isUnannounced)).toEqual([]);

    const stored = readFileSync(file("state.json"), "utf8").replaceAll("WORKSPACE", workspace.folder);
    expect(JSON.parse(stored).resources.length).toBeGreaterThan(70);
    const state = workspace.write("stored.tfstate", stored);
    expect(await engine.run(rig.stack, "plan", "-refresh=false", `-state=${state}`)).toMatch(/Plan: .* 0 to destroy/);
  });

  test("keeps every object and what others added, revokes no shared grant, and ends in an empty plan", async () => {
    const { rig } = the;
    await rig.kubectl(
      "patch",
      "certificate/api",
      "-n",
      "tools",
      "--type=merge",
      "-p",
      '{"spec":{"revisionHistoryLimit":3}}',
    );
    const [uids, cloud] = [await uidsOf(rig, ...KEPT), rig.sandbox.google.store.names()];
    await rig.apply();
    expect(await rig.plan()).toEqual([]);
    expect([await uidsOf(rig, ...KEPT), rig.sandbox.google.store.names()]).toEqual([uids, cloud]);
    expect((await getJson(rig, "certificate/api", "-n", "tools")).spec.revisionHistoryLimit).toBe(3);
    const { bindings } = rig.sandbox.google.store.get(`${KEY}/policy`);
    expect(bindings.map(({ condition }) => Boolean(condition)).sort()).toEqual([false, true]);
  });

  test("leaves the namespaces guarded", async () => {
    const certificates = { api: config.certificates.api };
    expect(await refusalOf(the.rig, { ...config, namespaces: { tools: {} }, certificates })).toContain(
      "to_delete_a_namespace_first_deploy_it_with_deletionProtection_false_namespaces_shop",
    );
  });
});
