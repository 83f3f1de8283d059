import { DataGoogleClientConfig } from "@cdktf/provider-google/lib/data-google-client-config";
import { HelmProvider } from "@cdktf/provider-helm/lib/provider";
import { ConfigMapV1 } from "@cdktf/provider-kubernetes/lib/config-map-v1";
import { Manifest } from "@cdktf/provider-kubernetes/lib/manifest";
import { KubernetesProvider } from "@cdktf/provider-kubernetes/lib/provider";
import { Fn } from "cdktf";
import { GkeCluster, KubeconfigCluster } from "../../../lib";
import { ownFindings } from "../../../lib/core/findings/rules";
import { ownStack, synthStack } from "../../support/check";
import { GKE, KUBECONFIG } from "../../support/configs";

function setup() {
  const stack = ownStack();
  const cluster = new GkeCluster(stack, "cluster", GKE);
  const { endpoint, masterAuth, controlPlaneEndpointsConfig } = cluster.resource;
  return {
    stack,
    cluster,
    ip: `https://${endpoint}`,
    dns: `https://${controlPlaneEndpointsConfig.dnsEndpointConfig.endpoint}`,
    ca: masterAuth.clusterCaCertificate,
  };
}

describe.each([
  ["kubernetes", (stack, settings) => new KubernetesProvider(stack, "mine", settings)],
  ["helm", (stack, kubernetes) => new HelmProvider(stack, "mine", { kubernetes })],
])("a %s provider wired by hand", (_, wire) => {
  test.each([
    ["still base64-encoded", ({ ip, ca }) => ({ host: ip, clusterCaCertificate: ca })],
    ["still base64-encoded", ({ ip }) => ({ host: ip, clusterCaCertificate: "LS0tLS1CRUdJTg==" })],
    ["plain text, not an expression", ({ ip, ca }) => ({ host: ip, clusterCaCertificate: `{base64decode(${ca})}` })],
    ["plain text, not an expression", ({ ip, ca }) => ({ host: ip, clusterCaCertificate: `base64decode(${ca})` })],
    ["publicly signed", ({ dns, ca }) => ({ host: dns, clusterCaCertificate: Fn.base64decode(ca) })],
  ])("is refused when its CA is wrong: %s", (words, settings) => {
    const context = setup();
    wire(context.stack, settings(context));
    expect(() => synthStack(context.stack)).toThrow(new RegExp(`own/mine: .*${words}.*provider-ca`));
  });

  test.each([
    ({ ip, ca }) => ({ host: ip, clusterCaCertificate: Fn.base64decode(ca) }),
    ({ ip, ca }) => ({ host: ip, clusterCaCertificate: `\${base64decode(${ca})}` }),
    ({ ip }) => ({ host: ip, clusterCaCertificate: Fn.file("ca.pem") }),
    ({ dns }) => ({ host: dns }),
  ])("is accepted when it is right (%#)", (settings) => {
    const context = setup();
    wire(context.stack, settings(context));
    expect(ownFindings(context.stack)).toEqual([]);
  });

  test("gets a warning for a token that lands in state", () => {
    const { stack, dns } = setup();
    wire(stack, { host: dns, token: new DataGoogleClientConfig(stack, "config").accessToken });
    expect(ownFindings(stack)).toMatchObject([{ severity: "warning", code: "token-in-state" }]);
  });
});

test("a resource with no provider is refused, since it would dial localhost", () => {
  const { stack } = setup();
  new ConfigMapV1(stack, "mine", { metadata: { name: "mine" } });
  expect(() => synthStack(stack)).toThrow(/provider: cluster.access.kubernetes.*provider-missing/);
});

test("kubernetes_manifest is refused on a cluster of the same stack, and not on one that exists", () => {
  const { stack, cluster } = setup();
  new Manifest(stack, "existing", {
    provider: new KubeconfigCluster(stack, "other", KUBECONFIG).access.kubernetes,
    manifest: {},
  });
  new Manifest(stack, "new", { provider: cluster.access.kubernetes, manifest: {} });
  expect(ownFindings(stack)).toMatchObject([{ code: "manifest-before-cluster", path: ["own/new"] }]);
});
