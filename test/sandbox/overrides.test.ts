// Setting or removing a key or an override takes effect, or stops at plan.
import { withRig } from "../../harness/rig";
import { GKE } from "../support/configs";
import { converge, getJson, realChanges, refusalOf, useRig } from "../support/sandbox";

const CLUSTER = "projects/demo-project/locations/europe-west1/clusters/demo";
const TEXT = 'echo "${HOME}" %{ if } $${x} \\n {{ y }}\n';
const METADATA = { "disable-legacy-endpoints": "true", "${key}": TEXT };
const LIMITS = { limits: { cpu: 100, memory: "400Gi" } };

const config = (cluster, general = {}, extra = {}) => ({
  ...GKE,
  deletionProtection: false,
  cluster,
  nodePools: { general },
  certManager: { enabled: false },
  ...extra,
});

describe("a cluster with overrides, and keys that the provider would keep", () => {
  const it = useRig();
  const store = () => it.rig.sandbox.google.store;
  const nodes = () => store().list<{ name; config }>(`${CLUSTER}/nodePools`)[0];
  const ON = {
    costAllocation: true,
    autoProvisioning: LIMITS,
    overrides: { description: TEXT, enable_intranode_visibility: true },
  };
  const POOL = {
    imageStreaming: true,
    overrides: { node_config: { metadata: METADATA, advanced_machine_features: { threads_per_core: 1 } } },
  };
  const NAT = { network: { natAddresses: 1, deletionProtection: true } };

  test("is deployed with its text as it was written, and GKE provisions for a pod that fits no pool", async () => {
    const scheduling = {
      nodeSelector: { team: "a" },
      tolerations: [{ key: "team", value: "a", effect: "NoSchedule" }],
    };
    await converge(it.rig, config(ON, POOL, { ...NAT, certManager: { scheduling } }));
    expect(store().get(CLUSTER)).toMatchObject({
      description: TEXT,
      networkConfig: { enableIntraNodeVisibility: true },
    });
    expect(nodes().config).toMatchObject({ metadata: METADATA, gcfsConfig: { enabled: true } });
    expect((await getJson(it.rig, "nodes", "--selector=team=a")).items).not.toEqual([]);
    const { nat_addresses } = JSON.parse(await it.rig.sandbox.engine.run(it.rig.stack, "output", "-json"));
    expect(nat_addresses.value).toEqual([
      store().get("projects/demo-project/regions/europe-west1/addresses/demo-nat-1").address,
    ]);
  });

  test.each([
    [
      "removing keys",
      { overrides: ON.overrides },
      NAT,
      /`cluster.autoProvisioning.enabled: false`.*`cluster.costAllocation: false`/,
    ],
    [
      "removing an override",
      { ...ON, overrides: { description: TEXT } },
      NAT,
      /GKE_would_keep_a_removed_override\w+-enable_intranode_visibility/,
    ],
    [
      "an override that would replace the cluster",
      { ...ON, overrides: { ...ON.overrides, description: "other" } },
      NAT,
      /an override that cannot be applied in place/,
    ],
    [
      "an override that Terraform is told to ignore",
      { ...ON, overrides: { ...ON.overrides, node_config: { tags: ["a"] } } },
      NAT,
      /Changing cluster.overrides.node_config from none/,
    ],
    ["releasing an address", ON, { network: { natAddresses: 0 } }, /to_release_a_NAT_address_first_deploy/],
  ])("%s stops at plan", async (_, cluster, extra, advice) => {
    expect(await refusalOf(it.rig, config(cluster, POOL, extra))).toMatch(advice);
  });

  test("following the advice undoes each, and the pool gets nodes without what was removed", async () => {
    const before = nodes().name;
    const off = { costAllocation: false, autoProvisioning: { enabled: false } };
    const overrides = (value) => ({ description: TEXT, enable_intranode_visibility: value });
    await it.rig.deploy(config({ ...off, overrides: overrides(false) }, {}, { network: { natAddresses: 1 } }));
    await it.rig.deploy(config({ overrides: overrides(null) }, {}, { network: { natAddresses: 0 } }));
    await it.rig.load(config({ overrides: { description: TEXT } }));
    expect(realChanges(await it.rig.plan())).toEqual([]);

    const { costManagementConfig, autoscaling, networkConfig } =
      store().get<Record<string, Record<string, unknown>>>(CLUSTER);
    expect(
      [
        costManagementConfig.enabled,
        autoscaling.enableNodeAutoprovisioning,
        networkConfig.enableIntraNodeVisibility,
      ].filter(Boolean),
    ).toEqual([]);
    expect(nodes().name).not.toBe(before);
    expect(Object.keys(nodes().config).filter((key) => /gcfs|advanced/.test(key))).toEqual([]);
    expect(
      store()
        .names()
        .filter((name) => name.includes("/addresses/")),
    ).toEqual([]);
  });
});

test("auto-provisioning that is turned off leaves no limit on the cluster's own pools", () =>
  withRig({}, async (rig) => {
    const config = (autoProvisioning) => ({ ...GKE, certManager: { enabled: false }, cluster: { autoProvisioning } });
    await rig.deploy(config({ limits: { cpu: 40, memory: "200Gi", "nvidia-l4": 2 } }));
    await converge(rig, config({ enabled: false, networkTags: ["web"] }));
    const { autoscaling } = rig.sandbox.google.gke.describe(
      "projects/demo-project/locations/europe-west1/clusters/demo",
    );
    expect(JSON.stringify(rig.stack.config.resource.google_container_cluster)).not.toContain('"web"');
    expect(autoscaling).toMatchObject({ resourceLimits: [{ maximum: "1000000000" }, { maximum: "1000000000" }] });
    expect(await (await rig.load(config(undefined))).plan().then(realChanges)).toEqual([]);
  }));
