// The constructs in stacks that a user wrote.
import { ContainerCluster } from "@cdktf/provider-google/lib/container-cluster";
import { ContainerNodePool } from "@cdktf/provider-google/lib/container-node-pool";
import { ProjectService } from "@cdktf/provider-google/lib/project-service";
import { GoogleProvider } from "@cdktf/provider-google/lib/provider";
import { Release } from "@cdktf/provider-helm/lib/release";
import { ConfigMapV1 } from "@cdktf/provider-kubernetes/lib/config-map-v1";
import { Fn, TerraformStack, TerraformVariable, Token } from "cdktf";
import { withRig } from "../../harness/rig";
import { Certificate, CertManager, ExistingGkeCluster, GkeCluster, Namespace } from "../../lib";
import { landedPods } from "../../lib/tools/sandbox/pods";
import { DEDICATED, GKE, ROOT } from "../support/configs";
import { getJson, namesOf } from "../support/sandbox";

function stackIn(app, id, version = "~> 7.30") {
  const stack = new TerraformStack(app, id);
  new GoogleProvider(stack, "google", { project: GKE.project });
  if (version) stack.addOverride("terraform.required_providers.google.version", version);
  return stack;
}

const poolsOf = async (cluster) => [...new Set((await landedPods(cluster)).map(({ pool }) => pool))];

const deployed = (app, check) =>
  withRig({}, async (rig) => {
    await rig.deploy(app);
    expect(await rig.plan()).toEqual([]);
    await check(rig);
  });

test("two clusters in one stack, with the user's own resources on one, and cert-manager for the other in a second stack", () =>
  deployed(
    (app) => {
      const stack = stackIn(app, "clusters");
      const [blue, green] = ["blue", "green"].map((name) => new GkeCluster(stack, name, { ...GKE, name }));
      for (const cluster of [blue, green]) cluster.addNodePool("general");
      const platform = green.addNodePool("platform", { taints: [DEDICATED] });
      const { kubernetes, helm, ready } = blue.access;
      new ConfigMapV1(stack, "mine", { provider: kubernetes, dependsOn: [ready], metadata: { name: "mine" } });
      const values = [
        JSON.stringify({ objects: [{ apiVersion: "v1", kind: "ConfigMap", metadata: { name: "released" } }] }),
      ];
      new Release(stack, "release", {
        provider: helm,
        dependsOn: [ready],
        name: "mine",
        chart: `${ROOT}/charts/objects`,
        values,
      });
      const shop = new Namespace(stack, "shop", { cluster: green, name: "shop" });

      const addOns = stackIn(app, "add-ons");
      const certManager = new CertManager(addOns, "cert-manager", {
        cluster: green,
        scheduling: { nodePool: platform },
      });
      const issuer = certManager.addIssuer("team", { privateCa: {}, namespace: shop });
      new Certificate(addOns, "web", { name: "web", namespace: shop, issuer, dnsNames: ["web.internal"] });
    },
    async ({ sandbox }) => {
      const [blue, green] = ["blue", "green"].map((name) =>
        sandbox.clusters.find((cluster) => cluster.name.startsWith(name)),
      );
      const names = async (cluster, path) => (await cluster.client.list(path)).map(({ metadata }) => metadata.name);
      expect(await names(blue, "/api/v1/namespaces/default/configmaps")).toEqual([
        "kube-root-ca.crt",
        "mine",
        "released",
      ]);
      expect([await poolsOf(blue), await poolsOf(green)]).toEqual([[], ["platform"]]);
      expect(await names(green, "/apis/cert-manager.io/v1/namespaces/shop/issuers")).toEqual(["team", "team-root-ca"]);
    },
  ));

test("cert-manager on a cluster of raw provider resources", () =>
  deployed(
    (app) => {
      const stack = stackIn(app, "raw");
      const api = new ProjectService(stack, "api", { service: "container.googleapis.com" });
      const resource = new ContainerCluster(stack, "gke", {
        ...GKE,
        initialNodeCount: 1,
        removeDefaultNodePool: true,
        dependsOn: [api],
      });
      const pool = new ContainerNodePool(stack, "pool", {
        name: "mine",
        cluster: resource.id,
        initialNodeCount: 1,
        nodeConfig: { labels: { role: "mine" } },
      });
      const cluster = new ExistingGkeCluster(stack, "cluster", { ...GKE, resource, dependsOn: [pool] });
      new CertManager(stack, "cert-manager", { cluster, scheduling: { nodeSelector: { role: "mine" } } });
    },
    async (rig) => expect(await poolsOf(rig.cluster)).toEqual(["mine"]),
  ));

test("Terraform variables as props", () =>
  deployed(
    (app) => {
      const stack = stackIn(app, "variables");
      let count = 0;
      const variable = (value, type) => new TerraformVariable(stack, `v${count++}`, { default: value, type });
      const text = (value) => variable(value, "string").stringValue as never;
      const number = (value) => variable(value, "number").numberValue;
      const list = (...values) => variable(values, "list(string)").listValue as never;
      const map = (value) => Token.asStringMap(variable(value, "map(string)").value);

      const cluster = new GkeCluster(stack, "cluster", {
        name: text("demo"),
        project: text(GKE.project),
        location: text("europe-west1-b"),
        network: { ranges: { nodes: text("10.1.0.0/22") }, nameservers: list("192.168.0.53") },
        endpoint: "public",
        authorizedNetworks: list("198.51.100.0/24"),
        releaseChannel: text("stable"),
        maintenance: { days: list("sat", "sun"), start: text("03:00"), hours: number(5) },
        controlPlane: { logs: list("apiserver") },
      });
      cluster.addNodePool("general", { zones: list("europe-west1-c"), spot: variable(true, "bool").booleanValue });
      const nodePool = cluster.addNodePool("platform", {
        machineType: text("e2-standard-2"),
        minNodes: number(2),
        maxNodes: number(4),
        labels: map({ role: "platform" }),
        taints: [{ key: text("dedicated"), value: text("platform"), effect: text("NoSchedule") }],
      });
      const namespace = new Namespace(stack, "shop", {
        cluster,
        name: text("shop"),
        labels: map({ team: "shop" }),
        podSecurity: text("restricted"),
        quota: { pods: number(5), "requests.cpu": text("2") },
        access: { view: list("user:a@acme.dev"), edit: [`user:${text("b@acme.dev")}`] },
        serviceAccounts: {
          api: { roles: list("roles/cloudsql.client") },
          web: { roles: [`roles/${text("pubsub")}.${text("viewer")}`] },
        },
      });
      const certManager = new CertManager(stack, "cert-manager", {
        cluster,
        version: text("v1.21.1"),
        imageRegistry: `europe-docker.pkg.dev/${text(GKE.project)}/mirror`,
        scheduling: { nodePool, nodeSelector: map({ role: "platform" }) },
        webhook: { replicas: number(2) },
        values: { webhook: Fn.jsondecode(text(JSON.stringify({ podLabels: { merged: "yes" } }))) },
      });
      const solvers = [{ cloudDns: { zone: text("acme-dev") }, dnsZones: list("acme.dev") }];
      const issuer = certManager.addIssuer(text("acme"), { acme: { server: text("staging"), solvers } });
      new Certificate(stack, "web", { name: text("web"), namespace, issuer, dnsNames: list("*.acme.dev") });
    },
    async (rig) => {
      expect(await poolsOf(rig.cluster)).toEqual(["platform"]);
      expect(await namesOf(rig, "pods", "-A", "-l", "merged=yes")).toHaveLength(2);
      expect((await getJson(rig, "certificate/web", "-n", "shop")).spec).toMatchObject({
        dnsNames: ["*.acme.dev"],
        issuerRef: { name: "acme" },
      });
      expect((await getJson(rig, "clusterissuer/acme")).spec.acme.server).toContain("acme-staging");
      expect((await getJson(rig, "rolebinding/team-view", "-n", "shop")).subjects).toMatchObject([
        { kind: "User", name: "a@acme.dev" },
      ]);
      expect(await namesOf(rig, "nodes", "-l", "role=platform")).toHaveLength(2);
      const { maintenancePolicy } = rig.sandbox.google.store.get(
        "projects/demo-project/locations/europe-west1-b/clusters/demo",
      );
      expect(maintenancePolicy.window.recurringWindow).toMatchObject({
        recurrence: "FREQ=WEEKLY;BYDAY=SA,SU",
        window: { endTime: "2024-01-01T08:00:00Z" },
      });
    },
  ));

test("a stack that pins google 6.x, with each of its two ways to sign in", () =>
  deployed(
    (app) => {
      const stack = stackIn(app, "six", null);
      for (const auth of ["gcloud-plugin", "token-in-state"] as const) {
        const cluster = new GkeCluster(stack, auth, { ...GKE, name: auth, auth });
        cluster.addNodePool("general");
        new CertManager(cluster, "cert-manager", { cluster });
      }
    },
    async ({ sandbox, stack }) => {
      expect(stack.config.terraform.required_providers.google.version).toMatch(/^6\./);
      expect(await Promise.all(sandbox.clusters.map(poolsOf))).toEqual([["general"], ["general"]]);
    },
  ));
