// The resources of platform.yaml, written by hand in the app that `cdktf init` gives. It is only ever synthesized.
import { ComputeNetwork } from "@cdktf/provider-google/lib/compute-network";
import { ComputeRouter } from "@cdktf/provider-google/lib/compute-router";
import { ComputeRouterNat } from "@cdktf/provider-google/lib/compute-router-nat";
import { ComputeSubnetwork } from "@cdktf/provider-google/lib/compute-subnetwork";
import { ContainerCluster } from "@cdktf/provider-google/lib/container-cluster";
import { ContainerNodePool } from "@cdktf/provider-google/lib/container-node-pool";
import { DataGoogleClientConfig } from "@cdktf/provider-google/lib/data-google-client-config";
import { ProjectIamMember } from "@cdktf/provider-google/lib/project-iam-member";
import { ProjectService } from "@cdktf/provider-google/lib/project-service";
import { GoogleProvider } from "@cdktf/provider-google/lib/provider";
import { ServiceAccount } from "@cdktf/provider-google/lib/service-account";
import { HelmProvider } from "@cdktf/provider-helm/lib/provider";
import { Release } from "@cdktf/provider-helm/lib/release";
import { NamespaceV1 } from "@cdktf/provider-kubernetes/lib/namespace-v1";
import { KubernetesProvider } from "@cdktf/provider-kubernetes/lib/provider";
import { App, Fn, TerraformStack } from "cdktf";

const app = new App();
const stack = new TerraformStack(app, "platform");
const [project, region, name] = ["my-project", "europe-west1", "platform"];
new GoogleProvider(stack, "google", { project, region });

const apis = ["compute", "container", "iam", "logging", "monitoring"].map(
  (api): ProjectService => new ProjectService(stack, api, { service: `${api}.googleapis.com` }),
);
const network = new ComputeNetwork(stack, "vpc", { name, autoCreateSubnetworks: false, dependsOn: apis }).id;
const subnet = new ComputeSubnetwork(stack, "subnet", {
  name,
  network,
  ipCidrRange: "10.0.0.0/22",
  secondaryIpRange: [{ rangeName: "pods", ipCidrRange: "10.4.0.0/14" }],
});
new ComputeRouterNat(stack, "nat", {
  name,
  router: new ComputeRouter(stack, "router", { name, network }).name,
  natIpAllocateOption: "AUTO_ONLY",
  sourceSubnetworkIpRangesToNat: "ALL_SUBNETWORKS_ALL_IP_RANGES",
});
const account = new ServiceAccount(stack, "nodes", { accountId: "platform-nodes" });
new ProjectIamMember(stack, "role", {
  project,
  role: "roles/container.defaultNodeServiceAccount",
  member: account.member,
});

const cluster = new ContainerCluster(stack, "cluster", {
  name,
  network,
  subnetwork: subnet.id,
  initialNodeCount: 1,
  removeDefaultNodePool: true,
  ipAllocationPolicy: { clusterSecondaryRangeName: "pods" },
  privateClusterConfig: { enablePrivateNodes: true },
});
const pools = Object.entries({
  general: [],
  platform: [{ key: "dedicated", value: "platform", effect: "NO_SCHEDULE" }],
}).map(
  ([pool, taint]): ContainerNodePool =>
    new ContainerNodePool(stack, pool, {
      name: pool,
      cluster: cluster.id,
      autoscaling: { totalMinNodeCount: 1, totalMaxNodeCount: 3 },
      nodeConfig: { serviceAccount: account.email, labels: { pool }, taint },
    }),
);

const connection = {
  host: `https://${cluster.endpoint}`,
  clusterCaCertificate: Fn.base64decode(cluster.masterAuth.clusterCaCertificate),
  token: new DataGoogleClientConfig(stack, "client").accessToken,
};
new KubernetesProvider(stack, "kubernetes", connection);
new HelmProvider(stack, "helm", { kubernetes: connection });
const dependsOn = ["cert-manager", "shop", "tools"].map(
  (namespace): NamespaceV1 => new NamespaceV1(stack, namespace, { metadata: { name: namespace }, dependsOn: pools }),
);
const pod = { nodeSelector: { pool: "platform" }, tolerations: [{ key: "dedicated", operator: "Exists" }] };
const releases = {
  "cert-manager": { ...pod, webhook: pod, cainjector: pod, startupapicheck: pod },
  issuer: { objects: [{ kind: "ClusterIssuer", metadata: { name: "internal" } }] },
  certificate: { objects: [{ kind: "Certificate", metadata: { name: "shop-tls" } }] },
};
for (const [release, values] of Object.entries(releases)) {
  new Release(stack, `${release}-release`, {
    name: release,
    chart: release,
    values: [JSON.stringify(values)],
    dependsOn,
  });
}
app.synth();
