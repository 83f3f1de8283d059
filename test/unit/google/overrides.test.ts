import fc from "fast-check";
import { attributesUnder, keyFor } from "../../../lib/google/overrides/attributes";
import { CLUSTER_RESOURCE, clusterOptions } from "../../../lib/google/cluster/schema";
import { nodePoolOptions, POOL_RESOURCE } from "../../../lib/google/node-pool/schema";
import { all, check, only, synth } from "../../support/check";
import { testRules } from "../../support/rule-cases";
import { cluster, gke, pool } from "../../support/rule-configs";

const ofCluster = (overrides, extra = {}) => ({ ...cluster({ overrides }), ...extra });
const ofPool = (overrides) => gke({ nodePools: { general: { overrides } } });
const HEAD = "name: demo\nproject: demo-project\nlocation: europe-west1\n";

// prettier-ignore
testRules([
  ["override-unknown", "cluster.overrides.enable_intranode_visiblity", "Did you mean `enable_intranode_visibility`?", ofCluster({ enable_intranode_visiblity: true }), ofCluster({ enable_intranode_visibility: true })],
  ["override-unknown", "cluster.overrides.meshCertificates", "Did you mean `mesh_certificates`?", ofCluster({ meshCertificates: {} }), ofCluster({ mesh_certificates: [{ enable_certificates: true }] })],
  ["override-unknown", "nodePools.general.overrides.kubelet_config", "`node_config.kubelet_config`", ofPool({ kubelet_config: {} }), ofPool({ node_config: { kubelet_config: { pod_pids_limit: 2048 } } })],
  ["override-unknown", "nodePools.general.overrides.node_config.secondary_boot_disks[0].mod", "Did you mean `mode`?", ofPool({ node_config: { secondary_boot_disks: [{ disk_image: "a", mod: "b" }] } }), ofPool({ node_config: { secondary_boot_disks: [{ disk_image: "a", mode: "b" }] } })],
  // The bindings do not have this one.
  ["override-unknown", "cluster.overrides.self_link", "acknowledge", ofCluster({ self_link: "a" }), ofCluster({ secret_sync_config: { enabled: true } })],
  ["override-has-key", "cluster.overrides.cost_management_config.enabled", "`costAllocation`", ofCluster({ cost_management_config: { enabled: true } }), cluster({ costAllocation: true })],
  ["override-has-key", "cluster.overrides.private_cluster_config", "sets private_cluster_config.", ofCluster({ private_cluster_config: null }), ofCluster({ master_auth: null })],
  ["override-has-key", "nodePools.general.overrides.node_config.machine_type", "`machineType`", ofPool({ node_config: { machine_type: "e2-small" } }), ofPool({ node_config: { min_cpu_platform: "Intel Skylake" } })],
  ["override-has-key", "nodePools.general.overrides.initial_node_count", "`minNodes`", ofPool({ initial_node_count: 2 }), ofPool({ autoscaling: { location_policy: "ANY" } })],
  ["invalid-value", "cluster.overrides", "Terraform's own", ofCluster({ lifecycle: { prevent_destroy: false } }), ofCluster({ timeouts: { create: "1h" } })],
  ["invalid-value", "cluster.overrides.enable_tpu", "true or false", ofCluster({ enable_tpu: "perhaps" }), ofCluster({ enable_tpu: "yes" })],
  ["invalid-value", "cluster.overrides.resource_usage_export_config", "`bigquery_destination`", ofCluster({ resource_usage_export_config: { enable_network_egress_metering: true } }), ofCluster({ monitoring_config: { managed_prometheus: { auto_monitoring_config: { scope: "ALL" } } } })],
]);

test("overrides are merged last: maps merge, lists replace, and null leaves out", () => {
  const nodeConfig = { oauth_scopes: ["a"], shielded_instance_config: { enable_secure_boot: false }, image_type: null };
  const { node_config: nodes } = only(synth(ofPool({ node_config: nodeConfig })), "google_container_node_pool");
  expect(nodes).toMatchObject({
    machine_type: "e2-standard-4",
    oauth_scopes: ["a"],
    shielded_instance_config: { enable_secure_boot: false, enable_integrity_monitoring: true },
  });
  expect(nodes).not.toHaveProperty("image_type");
});

test("a value is read as the type that the provider has for it", () => {
  const text = `${HEAD}nodePools:\n  a:\n    overrides:\n      version: 1.30\n      management: { auto_repair: off }
      node_config: { metadata: { a: 010, b: true }, kubelet_config: { insecure_kubelet_readonly_port_enabled: FALSE, pod_pids_limit: "2048" } }`;
  expect(only(synth(text), "google_container_node_pool")).toMatchObject({
    version: "1.30",
    management: { auto_repair: false, auto_upgrade: true },
    node_config: {
      metadata: { a: "010", b: "true" },
      kubelet_config: { insecure_kubelet_readonly_port_enabled: "FALSE", pod_pids_limit: 2048 },
    },
  });
});

test("an unknown attribute that is acknowledged is passed on", () => {
  const config = ofCluster(
    { newer_config: { on: true } },
    { acknowledge: { "override-unknown@cluster.overrides.newer_config": "8.0 has it" } },
  );
  expect(only(synth(config), "google_container_cluster").newer_config).toEqual({ on: true });
});

test("an override that decides where pods fit leaves the placement unproved", () => {
  const codes = (overrides) => check(ofPool(overrides)).findings.map(({ code }) => code);
  expect(codes({ node_config: { preemptible: true } })).toEqual(["placement-unproved"]);
  expect(codes({ node_config: { logging_variant: "MAX_THROUGHPUT" } })).toEqual([]);
});

test("only an override that the provider would keep is guarded", () => {
  const overrides = {
    enable_intranode_visibility: true,
    enable_fqdn_network_policy: true,
    datapath_provider: "LEGACY_DATAPATH",
  };
  const guards = all(synth(ofCluster(overrides)), "terraform_data").filter(({ provider }) =>
    provider?.includes("override"),
  );
  expect(guards.map(({ provider }) => provider)).toEqual([expect.stringContaining("enable_intranode_visibility")]);
});

describe.each([
  [CLUSTER_RESOURCE, clusterOptions, cluster],
  [POOL_RESOURCE, nodePoolOptions, pool],
])("the keys of $type", ({ type, keys }, schema, configWith) => {
  const messageFor = (key) => check(configWith({ [key]: 1 })).errors[0].message;

  test("name attributes that the provider has", () => {
    const paths = attributesUnder(type).map(({ path }) => path);
    expect(Object.keys(keys).filter((path) => !paths.includes(path))).toEqual([]);
  });

  test("are suggested for a slip of the hand", () => {
    const slips = fc.tuple(
      fc.constantFrom(...Object.keys(schema.shape).filter((key) => key.length > 5)),
      fc.nat(),
      fc.nat(2),
    );
    for (const [key, at, kind] of fc.sample(slips, { seed: 1, numRuns: 40, unbiased: true })) {
      const index = 1 + (at % (key.length - 2));
      const typed = key.slice(0, index) + ["", "q", `q${key[index]}`][kind] + key.slice(index + 1);
      expect([typed, messageFor(typed)]).toEqual([typed, expect.stringContaining(`Did you mean \`${key}\`?`)]);
    }
  });

  test("are never suggested for an attribute that they do not set", () => {
    const camelCase = (name) => name.replace(/_(.)/g, (_, first) => first.toUpperCase());
    const plain = attributesUnder(type).filter(
      ({ path }) => /^(node_config\.)?\w+$/.test(path) && (type.endsWith("pool") || !path.includes(".")),
    );
    // People who write `localSsdCount` want local SSDs, whatever the provider's older attribute does with them.
    const unkeyed = plain.filter(
      ({ path }) =>
        !path.endsWith(".local_ssd_count") &&
        !keyFor(keys, path) &&
        !Object.keys(keys).some((each) => each.startsWith(`${path}.`)),
    );
    expect(unkeyed.length).toBeGreaterThan(25);
    const { errors } = check(configWith(Object.fromEntries(unkeyed.map(({ name }) => [camelCase(name), 1]))));
    expect(errors.map(({ message }) => message).filter((message) => !/Write `overrides: \{/.test(message))).toEqual([]);
  });
});

test.each([
  [pool({ maxPods: 8 }), "`maxPodsPerNode`"],
  [pool({ tags: ["a"] }), "`networkTags`"],
  [pool({ minCount: 1 }), "`minNodes`"],
  [pool({ imageType: "a" }), "overrides: { node_config: { image_type: ... } }"],
  [cluster({ resourceLabels: {} }), "`labels`"],
  [cluster({ addOns: { parallelstoreCsiDriver: true } }), "addons_config: { parallelstore_csi_driver_config"],
  [cluster({ nothingLikeIt: 1 }), "The config reference lists the keys"],
])("an unknown key points to what has its meaning, and to overrides (%#)", (config, words) => {
  const [{ code, message }] = check(config).errors;
  expect([code, message]).toEqual(["unknown-key", expect.stringContaining(words)]);
  expect(message).toContain("overrides");
});
