// What the settings ask of Google beside their own attribute: APIs, grants, labels, and room in the proof.
import { TerraformVariable } from "cdktf";
import { findingsOf, GkeCluster, Namespace } from "../../../lib";
import { all, check, only, ownStack, synth, synthStack } from "../../support/check";
import { DEDICATED, GKE } from "../../support/configs";
import { cluster, gke, KEY, MIRROR, network, pool, shop } from "../../support/rule-configs";

const apisOf = (config) => all(synth(config), "google_project_service").map(({ service }) => service.split(".")[0]);

test.each([
  ["file", cluster({ addOns: { filestore: true } })],
  ["secretmanager", cluster({ addOns: { secretManager: true } })],
  ["gkebackup", cluster({ backup: {} })],
  ["binaryauthorization", cluster({ binaryAuthorization: true })],
  ["containersecurity", cluster({ securityPosture: "basic" })],
  ["gkehub", cluster({ fleet: {} })],
  ["dns", cluster({ dns: { provider: "cloud-dns" } })],
  ["pubsub", cluster({ notifications: {} })],
  ["artifactregistry", cluster({ registries: ["gcr.io/acme-images"] })],
  ["containerfilesystem", pool({ imageStreaming: true })],
  ["cloudkms", pool({ bootDiskKey: KEY("europe-west1") })],
])("the API %s is turned on with its setting, and not without", (api, config) => {
  expect(apisOf(config)).toContain(api);
  expect(apisOf(GKE)).not.toContain(api);
});

test("labels reach every resource that takes them, and the nearest one wins", () => {
  const terraform = synth({
    ...network({ natAddresses: 1, nameservers: ["192.168.0.1"], forwardDomains: ["corp"] }),
    labels: { env: "prod", team: "a" },
    cluster: { labels: { team: "b" }, backup: {}, notifications: {} },
    nodePools: { general: { resourceLabels: { env: "batch" } } },
  });
  const labels = { env: "prod", team: "b" };
  expect(only(terraform, "google_container_cluster").resource_labels).toEqual(labels);
  expect(only(terraform, "google_container_node_pool").node_config.resource_labels).toEqual({
    ...labels,
    env: "batch",
  });
  for (const type of ["compute_address", "dns_managed_zone", "gke_backup_backup_plan", "pubsub_topic"]) {
    expect(only(terraform, `google_${type}`).labels).toEqual(labels);
  }
  expect(terraform.provider.google[0].default_labels).toEqual({ env: "prod", team: "a" });
});

test("a stack that is renamed around `cluster.name` has the same resources", () => {
  expect(synth({ ...GKE, name: "other", cluster: { name: GKE.name } }).resource).toEqual(synth(GKE).resource);
});

test("a pool's own account gets all that the cluster's does, before the pool, and nothing is granted twice", () => {
  const serviceAccount = "nodes@demo-project.iam.gserviceaccount.com";
  const terraform = synth({
    ...GKE,
    cluster: {
      registries: [MIRROR.imageRegistry],
      nodeRoles: ["roles/serviceusage.serviceUsageConsumer", "roles/container.defaultNodeServiceAccount"],
    },
    nodePools: { a: { serviceAccount }, b: { serviceAccount, imageStreaming: true } },
    certManager: MIRROR,
  });
  const grants = ["google_project_iam_member", "google_artifact_registry_repository_iam_member"].flatMap((type) =>
    Object.entries<{ role; member }>(terraform.resource[type]).map(([name, { role, member }]) => ({
      address: `${type}.${name}`,
      role,
      member,
    })),
  );
  const [own, ours] = [true, false].map((isOwn) =>
    grants.filter(({ member }) => member.includes(serviceAccount) === isOwn),
  );
  const roles = [
    "roles/artifactregistry.reader",
    "roles/container.defaultNodeServiceAccount",
    "roles/serviceusage.serviceUsageConsumer",
  ];
  expect([own, ours].map((some) => some.map(({ role }) => role).sort())).toEqual([roles, roles]);
  for (const { depends_on } of all(terraform, "google_container_node_pool")) {
    expect(depends_on).toEqual(expect.arrayContaining(own.map(({ address }) => address)));
  }
});

test("a grant keeps its address wherever it stands, and two spellings of it are one", () => {
  const withGrants = (...grants) =>
    synth(shop({ serviceAccounts: { api: { roles: ["roles/viewer"], grants } } })).resource;
  const [secret, bucket] = [
    { role: "roles/viewer", secret: "db" },
    { role: "roles/viewer", bucket: "assets" },
  ];
  const again = [
    { ...secret, secret: "projects/demo-project/secrets/db" },
    { role: "roles/viewer", project: "demo-project" },
  ];
  expect(withGrants(bucket, ...again, secret)).toEqual(withGrants(secret, bucket));
  expect(
    Object.values(
      withGrants({ ...secret, secret: "projects/vault/secrets/db" }).google_secret_manager_secret_iam_member,
    ),
  ).toMatchObject([{ project: "vault", secret_id: "db", role: "roles/viewer" }]);
});

test("default SNAT goes off with a public range, and with no other", () => {
  const snat = (pods) => only(synth(network({ ranges: { pods } })), "google_container_cluster").default_snat_status;
  expect(["11.0.0.0/14", "100.64.0.0/14", "240.0.0.0/14"].map(snat)).toEqual([
    { disabled: true },
    undefined,
    undefined,
  ]);
});

describe("the proof", () => {
  const placed = (config, webhook) => check({ ...config, certManager: { webhook } }).placement.webhook;
  const provisioning = gke({ cluster: { autoProvisioning: { limits: { cpu: 100, memory: "400Gi" } } } });
  const requesting = (requests) => ({ replicas: 1, resources: { requests, limits: requests } });

  test("keeps a pod off a gVisor pool unless it is sent there", () => {
    expect(placed(pool({ gvisor: true }), {})).toEqual(["general"]);
    expect(placed(pool({ gvisor: true }), { scheduling: { nodePool: "other" } })).toEqual(["other"]);
  });

  test("counts each share of a GPU", () => {
    const shared = pool({
      machineType: "a2-highgpu-1g",
      maxNodes: 1,
      gpu: { type: "nvidia-tesla-a100", partition: "3g.20gb", sharing: { clients: 2 } },
    });
    const fits = (replicas) => placed(shared, { ...requesting({ "nvidia.com/gpu": 1 }), replicas });
    expect([fits(4), fits(5)]).toEqual([["other"], []]);
  });

  test.each([
    ["any pod", {}, ["general", "auto-provisioned"]],
    ["a pod too large for the pools", requesting({ cpu: 30 }), ["auto-provisioned"]],
    ["a pod past the limits", requesting({ cpu: 101 }), []],
    ["a GPU with no limit", requesting({ "nvidia.com/gpu": 1 }), []],
    ["Spot VMs", { scheduling: { nodeSelector: { "cloud.google.com/gke-spot": "true" } } }, ["auto-provisioned"]],
    ["a label of its own", { scheduling: { nodeSelector: { dedicated: "platform" } } }, []],
    [
      "that label with its toleration",
      { scheduling: { nodeSelector: { dedicated: "platform" }, tolerations: [DEDICATED] } },
      ["auto-provisioned"],
    ],
    ["a named pool", { scheduling: { nodePool: "general" } }, ["general"]],
  ])("knows what GKE provisions for %s", (_, webhook, expected) => {
    expect(placed(provisioning, webhook)).toEqual(expected);
  });
});

test("the settings take tokens, and no rule speaks of one", () => {
  const stack = ownStack();
  const variable = (name) => new TerraformVariable(stack, name, {});
  const [text, number, list, flag] = [
    variable("text").stringValue,
    variable("number").numberValue,
    variable("list").listValue,
    variable("flag").booleanValue,
  ];
  const built = new GkeCluster(stack, "cluster", {
    ...GKE,
    labels: { env: text },
    nodeRoles: list,
    costAllocation: flag,
    backup: { schedule: text, retainDays: number, namespaces: list },
    notifications: { topic: text },
    autoProvisioning: { limits: { cpu: number, memory: number }, networkTags: list },
    telemetry: { metrics: list as never },
    overrides: { description: text, enable_intranode_visibility: flag, node_locations: list },
  });
  built.addNodePool("a", { serviceAccount: text, bootDiskKey: text, networkTags: list, localSsds: number });
  new Namespace(stack, "shop", {
    cluster: built,
    name: "shop",
    serviceAccounts: { api: { grants: [{ role: text, bucket: text }] } },
  });
  expect(findingsOf(stack)).toEqual([]);
  const terraform = synthStack(stack);
  expect(JSON.stringify(terraform)).not.toMatch(/TfToken|e\+289|NaN/);
  expect(only(terraform, "google_container_cluster")).toMatchObject({
    enable_intranode_visibility: "${var.flag}",
    node_locations: "${var.list}",
  });
});
