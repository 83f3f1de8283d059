import { GkeCluster, Network } from "../../../lib";
import { findingsOf } from "../../../lib/core/findings/rules";
import { allocatableOf } from "../../../lib/google/catalog/machine-types";
import { guarantees, predatesEphemeralToken } from "../../../lib/google/cluster/provider-version";
import { artifactRepositoryOf } from "../../../lib/google/iam/registries";
import { all, only, ownStack, synth, synthStack } from "../../support/check";
import { GKE } from "../../support/configs";

const providersOf = ({ provider }) => [provider.kubernetes[0], provider.helm[0].kubernetes];

describe("a network alone", () => {
  const build = (options) => {
    const stack = ownStack();
    new Network(stack, "network", { ...GKE, location: "europe-west1-b", ...options });
    return synthStack(stack);
  };

  test("has a private subnet and NAT, and leaves its API on at destroy", () => {
    const terraform = build({});
    expect(only(terraform, "google_compute_subnetwork")).toMatchObject({
      region: "europe-west1",
      private_ip_google_access: true,
    });
    expect(only(terraform, "google_compute_router_nat").source_subnetwork_ip_ranges_to_nat).toBe(
      "ALL_SUBNETWORKS_ALL_IP_RANGES",
    );
    expect(only(terraform, "google_project_service")).toMatchObject({
      service: "compute.googleapis.com",
      disable_on_destroy: false,
    });
    expect(terraform).toMatchSnapshot();
  });

  const GOOGLE = ["gcr.io.", "gke.goog.", "googleapis.com.", "pkg.dev."];
  test.each([
    [{ egress: "none" }, [], GOOGLE],
    [{ nameservers: ["192.168.0.1"] }, ["."], GOOGLE],
    [{ nameservers: ["192.168.0.1"], forwardDomains: ["Corp.internal"] }, ["corp.internal."], []],
    [{ nameservers: ["192.168.0.1"], forwardDomains: ["dev"] }, ["dev."], ["pkg.dev."]],
  ])("with %j forwards %j and keeps %j with Google", (options, forwarded, kept) => {
    const terraform = build(options);
    const zones = (forwards) =>
      all(terraform, "google_dns_managed_zone")
        .filter((zone) => Boolean(zone.forwarding_config) === forwards)
        .map((zone) => zone.dns_name)
        .sort();
    expect([zones(true), zones(false)]).toEqual([forwarded, kept]);
    expect(all(terraform, "google_compute_router_nat")).toHaveLength("egress" in options ? 0 : 1);
  });

  test("in a Shared VPC is not built, and GKE gets its rights in the host project", () => {
    const terraform = build({ existing: { project: "host-project", network: "n", subnetwork: "s", podRange: "p" } });
    expect(terraform.resource.google_compute_network).toBeUndefined();
    expect(only(terraform, "google_project_iam_member")).toMatchObject({
      project: "host-project",
      role: "roles/container.hostServiceAgentUser",
    });
    expect(all(terraform, "google_compute_subnetwork_iam_member").map(({ member }) => member.split("@")[1])).toEqual([
      "cloudservices.gserviceaccount.com",
      "container-engine-robot.iam.gserviceaccount.com",
    ]);
  });
});

test("a cluster alone is hardened", () => {
  const stack = ownStack();
  new GkeCluster(stack, "cluster", GKE).addNodePool("general");
  const terraform = synthStack(stack);
  expect(only(terraform, "google_container_cluster")).toMatchObject({
    private_cluster_config: { enable_private_nodes: true },
    control_plane_endpoints_config: { ip_endpoints_config: { enabled: false } },
    workload_identity_config: { workload_pool: "demo-project.svc.id.goog" },
    enable_shielded_nodes: true,
    datapath_provider: "ADVANCED_DATAPATH",
    master_auth: { client_certificate_config: { issue_client_certificate: false } },
    release_channel: { channel: "REGULAR" },
    maintenance_policy: {
      recurring_window: {
        start_time: "2024-01-01T02:00:00Z",
        end_time: "2024-01-01T08:00:00Z",
        recurrence: "FREQ=WEEKLY;BYDAY=SA,SU",
      },
    },
    deletion_protection: true,
    remove_default_node_pool: true,
  });
  expect(only(terraform, "google_container_node_pool").node_config).toMatchObject({
    shielded_instance_config: { enable_secure_boot: true },
    service_account: expect.stringContaining("google_service_account."),
  });
  expect(only(terraform, "google_project_iam_member").role).toBe("roles/container.defaultNodeServiceAccount");
  expect(terraform).toMatchSnapshot();
});

test.each([
  ["dns", undefined, "dns_endpoint_config", '""'],
  ["public", ["8.8.8.0/24"], ".endpoint}", expect.stringMatching(/^"\$\{base64decode\(.*cluster_ca_certificate\)\}"$/)],
  ["private", ["10.0.0.0/8"], "private_endpoint", expect.stringMatching(/^"\$\{base64decode\(/)],
])(
  "in an apply, both providers reach the %s endpoint with the right CA and an ephemeral token",
  (endpoint, authorizedNetworks, host, ca) => {
    const terraform = synth({ ...GKE, cluster: { endpoint, authorizedNetworks } });
    const inApply = (expression) => /^\$\{terraform\.applying \? (.*?) : /.exec(expression)[1];
    for (const settings of providersOf(terraform)) {
      expect([inApply(settings.host), inApply(settings.cluster_ca_certificate), settings.token]).toEqual([
        expect.stringContaining(host),
        ca,
        expect.stringMatching(/^\$\{ephemeral\./),
      ]);
    }
    expect(terraform.data.google_client_config).toBeUndefined();
  },
);

test.each([
  ["europe-west1", { minNodes: 4 }, 2],
  ["europe-west1", { minNodes: 0 }, 0],
  ["europe-west1-b", { minNodes: 4 }, 4],
  ["europe-west1", { minNodes: 4, zones: ["europe-west1-b", "europe-west1-c"] }, 2],
])("in %s a pool of %j starts with %d in each zone", (location, pool, count) => {
  expect(
    only(synth({ ...GKE, location, nodePools: { a: pool } }), "google_container_node_pool").initial_node_count,
  ).toBe(count);
});

test("a GPU pool is created after the plain ones, whatever their order", () => {
  const pools = synth({ ...GKE, nodePools: { a: { machineType: "g2-standard-4" }, b: {} } }).resource
    .google_container_node_pool;
  const [gpu, plain] = Object.keys(pools);
  expect(pools[gpu].depends_on).toContain(`google_container_node_pool.${plain}`);
});

test("derived names fit their limits, and differ where only the ends of long names do", () => {
  const accounts = ["x", "y"].flatMap((end) => {
    const name = "a".repeat(39) + end;
    const terraform = synth({
      ...GKE,
      name,
      nodePools: { [name]: {} },
      namespaces: { [name]: { serviceAccounts: { "b.c": { roles: [] } } } },
    });
    const [, first, later] = /\? "(.*)" : "(.*)"\}$/.exec(only(terraform, "google_container_node_pool").name_prefix);
    expect([first, later.replace(/\$\{.*, 0, 4\)\}/, "1234")].map((prefix) => prefix.length + 26)).toEqual([40, 40]);
    return all(terraform, "google_service_account").map((account) => account.account_id);
  });
  expect(new Set(accounts).size).toBe(4);
  for (const id of accounts) expect(id).toMatch(/^[a-z][-a-z0-9]{4,28}[a-z0-9]$/);
});

test("the control plane's telemetry and keys are passed through, and GKE may use the key for Secrets", () => {
  const secrets = "projects/key-project/locations/europe-west1/keyRings/r/cryptoKeys/k";
  const keys = { secrets, serviceAccountSigning: [`${secrets}/cryptoKeyVersions/1`] };
  const terraform = synth({
    ...GKE,
    cluster: { controlPlane: { logs: ["controller-manager"], metrics: ["apiserver"], keys } },
  });
  expect(Object.values(terraform.locals)).toContainEqual({
    logging_config: ["SYSTEM_COMPONENTS", "WORKLOADS", "CONTROLLER_MANAGER"],
    monitoring_config: ["SYSTEM_COMPONENTS", "APISERVER"],
  });
  expect(only(terraform, "google_container_cluster")).toMatchObject({
    database_encryption: { state: "ENCRYPTED", key_name: secrets },
    user_managed_keys_config: { service_account_verification_keys: keys.serviceAccountSigning },
    depends_on: expect.arrayContaining([expect.stringContaining("google_kms_crypto_key_iam_member")]),
  });
});

test("a stack on google 6.x keeps its version, and is told its three choices", () => {
  const stack = ownStack(null);
  new GkeCluster(stack, "cluster", GKE);
  expect(() => synthStack(stack)).toThrow(
    /pins the google provider at 6\.\d+\.\d+.*\[provider-version\]\n.*addOverride.*\n.*gcloud-plugin.*\n.*token-in-state/,
  );
  expect(stack.toTerraform().terraform.required_providers.google.version).toMatch(/^6\./);
});

test("version constraints", () => {
  const old = ["6.50.0", "~> 6.0", ">= 5, < 7", "< 7.10", "~> 7.9.0", "= 7.2.0"];
  const current = ["7.10.0", "~> 7.0", ">= 6", ">= 6, < 8", "<= 7.10.0", "~> 7.33.0", "!= 6.1.0"];
  expect([...old, ...current].filter(predatesEphemeralToken)).toEqual(old);
  const from17 = ["7.17.0", "~> 7.30", ">= 7.17, < 9", "> 7.17", "~> 8.0"];
  const earlier = ["~> 7.10", "7.16.9", "< 7.30", "!= 7.20.0", ">= 6", ""];
  expect([...from17, ...earlier].filter((constraint) => guarantees(constraint, 17))).toEqual(from17);
});

test.each([
  ["~> 7.30", true, []],
  ["~> 7.17", true, ["provider-outdated"]],
  ["~> 7.10", undefined, ["provider-outdated"]],
])("on google %s a pool's respect for disruption budgets is %s, with the warnings %j", (version, respects, codes) => {
  const stack = ownStack(version);
  const cluster = new GkeCluster(stack, "cluster", GKE);
  cluster.addNodePool("general");
  const { node_drain_config } = only(synthStack(stack), "google_container_node_pool");
  expect(node_drain_config?.respect_pdb_during_node_pool_deletion).toBe(respects);
  expect(findingsOf(cluster).map(({ code }) => code)).toEqual(codes);
});

test("a pool ignores what GKE fills in, unless the user sets it", () => {
  const stack = ownStack();
  const { resource } = new GkeCluster(stack, "cluster", GKE).addNodePool("general");
  resource.addOverride("node_config.local_nvme_ssd_block_config", { local_ssd_count: 2 });
  expect(only(synthStack(stack), "google_container_node_pool").lifecycle.ignore_changes).toEqual([
    "initial_node_count",
    "node_config[0].advanced_machine_features",
    "node_config[0].ephemeral_storage_local_ssd_config",
  ]);
});

test.each([
  ["e2-medium", 0.94, 2972],
  ["e2-standard-2", 1.93, 6248],
  ["n2-custom-4-8192", 3.92, 6248],
  ["n1-standard-1", 0.94, 2780],
])("%s leaves %d cores and %d MiB", (machineType, cpu, mebibytes) => {
  expect(allocatableOf(machineType, 110)).toEqual({ cpu, memory: mebibytes * 2 ** 20 });
});

test.each([
  ["europe-docker.pkg.dev/p/mirror/sub/image:1", { project: "p", location: "europe", repository: "mirror" }],
  ["us-docker.pkg.dev/acme.dev/p/mirror/image", { project: "acme.dev:p", location: "us", repository: "mirror" }],
  ["eu.gcr.io/p/image:1", { project: "p", location: "europe", repository: "eu.gcr.io" }],
  ["registry.corp/p/mirror/image", undefined],
])("nodes read %s through %j", (image, repository) => {
  expect(artifactRepositoryOf(image)).toEqual(repository);
});
