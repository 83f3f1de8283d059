import { API_VERSION } from "../lib/cert-manager/components";
import type { KubeClient } from "../lib/tools/kube-api/client";

/** Fills a cluster with namespaces that have a certificate each, as kubectl would. cert-manager's CRDs must be there. */
export async function fillByHand(client: KubeClient, count: number): Promise<void> {
  const create = (collection: string, kind: string, name: string, spec: object): Promise<unknown> =>
    client.request("POST", `/apis/${API_VERSION}/${collection}`, {
      apiVersion: API_VERSION,
      kind,
      metadata: { name },
      spec,
    });
  await create("clusterissuers", "ClusterIssuer", "by-hand", { selfSigned: {} });
  for (let index = 0; index < count; index++) {
    await client.request("POST", "/api/v1/namespaces", { metadata: { name: `team-${index}` } });
    const spec = {
      secretName: "web",
      commonName: "web",
      dnsNames: [`${index}.internal`],
      issuerRef: { kind: "ClusterIssuer", name: "by-hand" },
    };
    await create(`namespaces/team-${index}/certificates`, "Certificate", "web", spec);
  }
}
