import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { EVERY_KEY } from "../support/configs";
import { getJson, realChanges, summarize, useRig } from "../support/sandbox";

const the = useRig();
const config = parse(readFileSync(EVERY_KEY, "utf8"));
const CLUSTER = "projects/acme-prod/locations/europe-west1/clusters/prod";

/** Every map and list backwards, but for the solvers, whose order cert-manager reads. */
function reversed(value, key = "") {
  if (Array.isArray(value)) return key === "solvers" ? value : value.map((item) => reversed(item)).reverse();
  if (typeof value !== "object") return value;
  return Object.fromEntries(
    Object.entries(value)
      .map(([name, item]) => [name, reversed(item, name)])
      .reverse(),
  );
}

const poolNamed = (prefix) =>
  the.rig.sandbox.google.store.names().find((name) => name.includes(`/nodePools/${prefix}`));
const policyOf = (resource) => the.rig.sandbox.google.store.get(`${resource}/policy`).bindings;

test("a config with every key deploys, and the next plan is empty", async () => {
  await the.rig.deploy(config);
  expect(await the.rig.plan()).toEqual([]);
});

test("GKE has added taints that the config does not have", () => {
  const taintsOf = (prefix) => the.rig.sandbox.google.store.get(poolNamed(prefix)).config.taints.map(({ key }) => key);
  expect([taintsOf("gpu-"), taintsOf("a-pool-of-arm")]).toEqual([["nvidia.com/gpu"], ["kubernetes.io/arch"]]);
});

test("Cloud DNS has its whole chain, with rights on the one zone", async () => {
  const { metadata } = await getJson(the.rig, "serviceaccount/cert-manager", "-n", "cert-manager");
  const email = metadata.annotations["iam.gke.io/gcp-service-account"];
  expect(policyOf(`projects/acme-prod/serviceAccounts/${email}`)).toEqual([
    {
      role: "roles/iam.workloadIdentityUser",
      members: ["serviceAccount:acme-prod.svc.id.goog[cert-manager/cert-manager]"],
    },
  ]);
  expect(policyOf("projects/acme-dns/managedZones/acme-dev")).toEqual([
    { role: "roles/dns.admin", members: [`serviceAccount:${email}`] },
  ]);
  expect(JSON.stringify(policyOf("projects/acme-prod"))).not.toContain(email);
});

test("reordered keys and lists change nothing", async () => {
  expect(await (await the.rig.load(reversed(config))).plan()).toEqual([]);
});

test("a resize, an automatic upgrade and the platform's own annotations change nothing", async () => {
  const { google } = the.rig.sandbox;
  await google.gke.resize(poolNamed("general-"), 7);
  await google.call(`container POST ${poolNamed("platform-")}:setSize`, { nodeCount: 2 });
  Object.assign(google.store.get(CLUSTER), {
    currentMasterVersion: "1.35.1-gke.100",
    currentNodeVersion: "1.35.1-gke.100",
  });
  for (const pool of google.store.list(`${CLUSTER}/nodePools`)) pool.version = "1.35.1-gke.100";
  await the.rig.kubectl(
    "annotate",
    "namespace",
    "shop",
    "openshift.io/sa.scc.uid-range=1000/10",
    "cloud.google.com/note=x",
  );
  expect(await the.rig.plan()).toEqual([]);
});

test("adding one entry of each kind changes no other object", async () => {
  const grown = structuredClone(config);
  grown.nodePools.extra = {};
  grown.namespaces.extra = {};
  grown.issuers.extra = { selfSigned: {} };
  grown.certificates.extra = { namespace: "extra", issuer: "extra", dnsNames: ["extra.internal"] };
  const changes = realChanges(await (await the.rig.load(grown)).plan());
  expect(changes).toHaveLength(4);
  expect(changes.filter((change) => !/^create .*extra/.test(change))).toEqual([]);
});

test("removing a pool's GPUs replaces that pool alone", async () => {
  const changed = structuredClone(config);
  delete changed.nodePools.gpu.gpu;
  expect(summarize(await (await the.rig.load(changed)).plan())).toEqual([
    "replace google_container_node_pool.cluster_pool-gpu",
  ]);
});

test("settings that GKE changes in place are updated, and then stay quiet", async () => {
  const changed = structuredClone(config);
  Object.assign(changed.cluster, {
    releaseChannel: "regular",
    authorizedNetworks: ["198.51.100.0/25"],
    maintenance: { days: ["mon"], hours: 8 },
  });
  changed.cluster.controlPlane = { logs: [], keys: { ...config.cluster.controlPlane.keys, secrets: undefined } };
  changed.network.ranges.nodes = "10.0.0.0/21";
  changed.network.nameservers = ["192.168.63.11"];
  changed.nodePools.general = {
    machineType: "e2-standard-8",
    maxNodes: 12,
    labels: { a: "b" },
    diskSizeGb: 200,
    maxSurge: 2,
  };
  changed.nodePools.gpu.taints = [{ key: "ml", effect: "NoSchedule" }];
  changed.namespaces.shop.defaultResources = { limits: { cpu: 2 } };
  const changes = realChanges(await (await the.rig.load(changed)).plan());
  // The Cloud KMS API stays, because a pool's boot disk key needs it too.
  expect(changes.filter((change) => !change.startsWith("update"))).toEqual([
    "destroy google_kms_crypto_key_iam_member.cluster_secrets-key-grant",
  ]);
  await the.rig.apply("plan");
  expect(await the.rig.plan()).toEqual([]);
  expect(the.rig.sandbox.google.store.get(CLUSTER).databaseEncryption.state).toBe("DECRYPTED");
});
