// What Google Cloud is known to do, and what a simulation that only stores would hide.
import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { withRig } from "../../harness/rig";
import { PlatformStack } from "../../lib";
import { poll } from "../../lib/tools/sandbox/loopback";
import { GKE, ROOT } from "../support/configs";
import { converge, getJson, refusalOf, useRig } from "../support/sandbox";

const NO_CERT_MANAGER = { certManager: { installer: "none" } };
const AGENT = expect.stringContaining("@container-engine-robot");

describe("the shipped config, in a trial project whose default account is off", () => {
  const the = useRig();
  const shipped = { ...parse(readFileSync(`${ROOT}/platform.yaml`, "utf8")), name: "p" };
  const cluster = () => the.rig.sandbox.google.gke.describe("projects/my-project/locations/europe-west1/clusters/p");
  const controlPlane = { logs: ["apiserver", "scheduler"], metrics: ["scheduler", "controller-manager"] };
  const grown = {
    ...shipped,
    cluster: { ...shipped.cluster, controlPlane },
    nodePools: { ...shipped.nodePools, fast: { machineType: "c3-standard-4-lssd", minNodes: 0 } },
  };

  test("deploys within the SSD quota, under a name of one letter", async () => {
    Object.assign(the.rig.sandbox.google.gke.limits, { quotas: { SSD_TOTAL_GB: 250 }, noDefaultAccount: true });
    await converge(the.rig, shipped);
  });

  test("a pool with bundled SSD, and components that come back in another order, plan empty", async () => {
    await converge(the.rig, grown);
    expect(cluster().loggingConfig.componentConfig.enableComponents).toEqual([
      "SYSTEM_COMPONENTS",
      "APISERVER",
      "SCHEDULER",
      "WORKLOADS",
    ]);
    expect(cluster().nodePools.at(-1).config.ephemeralStorageLocalSsdConfig).toBeDefined();
  });

  test("components that someone has changed stop the plan, and its command restores them", async () => {
    const update = { desiredMonitoringConfig: { componentConfig: { enableComponents: ["SYSTEM_COMPONENTS"] } } };
    await the.rig.sandbox.google.call("container PUT projects/my-project/locations/europe-west1/clusters/p", {
      update,
    });
    const [, address] = /`terraform taint (\S+)`/.exec(await refusalOf(the.rig, grown));
    await the.rig.sandbox.engine.run(the.rig.stack, "taint", address);
    await converge(the.rig, grown);
    expect(cluster().monitoringConfig.componentConfig.enableComponents).toHaveLength(3);
  });

  test("opening the DNS endpoint, as gcloud does, lets a deploy in when the IP endpoint has shut it out", async () => {
    const { rig } = the;
    const endpoints = () => cluster().controlPlaneEndpointsConfig;
    rig.cluster.hasOpenAddress = () => JSON.stringify(endpoints()).includes("198.51.100.0/24");
    grown.cluster.authorizedNetworks = ["198.51.100.0/24"];
    await refusalOf(rig, grown);
    const update = { desiredControlPlaneEndpointsConfig: { dnsEndpointConfig: { allowExternalTraffic: true } } };
    await rig.sandbox.google.call("container PUT projects/my-project/locations/europe-west1/clusters/p", { update });
    await converge(rig, grown);
    expect(endpoints().dnsEndpointConfig.allowExternalTraffic).toBe(false);
  });

  test("a pool that is replaced keeps to the disruption budgets", async () => {
    const { rig } = the;
    rig.sandbox.google.gke.limits.quotas = {};
    const webhooks = async () => (await getJson(rig, "pods", "-A", "-l", "app.kubernetes.io/component=webhook")).items;
    const old = (await webhooks()).map(({ metadata }) => metadata.uid);
    const survivors = async () =>
      (await webhooks()).filter(({ metadata }) => old.includes(metadata.uid) && !metadata.deletionTimestamp).length;
    await rig.load({
      ...grown,
      nodePools: { ...grown.nodePools, platform: { ...grown.nodePools.platform, spot: true } },
    });
    // No successor starts, so the budget allows one eviction and no more.
    rig.cluster.kubelets.paused = true;
    const applied = rig.apply();
    const successors = async () => (await webhooks()).filter(({ metadata }) => !old.includes(metadata.uid)).length;
    await poll(async () => (await successors()) > 0, 300);
    expect(await survivors()).toBe(2);
    rig.cluster.kubelets.paused = false;
    await applied;
    expect(await survivors()).toBe(0);
  });
});

test("two stacks share a key and a host project, and one's destroy leaves the other's grants", () =>
  withRig({}, async (rig) => {
    const secrets = "projects/acme-keys/locations/europe-west1/keyRings/gke/cryptoKeys/secrets";
    const network = { existing: { project: "acme-host", network: "shared", subnetwork: "gke", podRange: "pods" } };
    const cluster = { mode: "autopilot", controlPlane: { keys: { secrets } } } as const;
    // Autopilot would use the default account for its first nodes, unless it is told otherwise.
    rig.sandbox.google.gke.limits.noDefaultAccount = true;
    await rig.load((app) => {
      for (const name of ["blue", "green"]) {
        new PlatformStack(app, name, {
          ...GKE,
          ...NO_CERT_MANAGER,
          name,
          network,
          cluster,
          deletionProtection: false,
        } as never);
      }
    });
    await rig.apply();
    expect(await rig.plan()).toEqual([]);
    await rig.sandbox.engine.run(rig.stack, "destroy", "-auto-approve");

    const shared = [secrets, "projects/acme-host", "projects/acme-host/regions/europe-west1/subnetworks/gke"];
    for (const resource of shared) {
      expect(rig.sandbox.google.store.get(`${resource}/policy`).bindings).toEqual([
        expect.objectContaining({
          members: expect.arrayContaining([AGENT]),
          condition: expect.objectContaining({ title: expect.stringMatching(/^gke-green-/) }),
        }),
      ]);
    }
  }));

test("a private endpoint on a new network cannot finish, and the other two then do", () =>
  withRig({}, async (rig) => {
    await rig.load({ ...GKE, cluster: { endpoint: "private", authorizedNetworks: ["192.168.0.0/24"] } });
    expect(await rig.failure("apply", "-auto-approve")).toMatch(/kubernetes_namespace_v1/);
    // Nobody connects the network, so the next plan must not need the cluster.
    rig.sandbox.google.gke.routeNetworks = () => undefined;
    await converge(rig, GKE);

    await converge(rig, { ...GKE, cluster: { endpoint: "public", authorizedNetworks: ["198.51.100.0/24"] } });
    const cluster = rig.sandbox.google.store.get("projects/demo-project/locations/europe-west1/clusters/demo");
    expect(cluster.controlPlaneEndpointsConfig.ipEndpointsConfig.globalAccess).toBe(false);
  }));
