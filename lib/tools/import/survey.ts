// Everything that `import` reads from a cluster, but for Helm's record. It only lists.
import { API_GROUP, API_VERSION } from "../../cert-manager/components";
import { messageOf, UserError } from "../../core/errors";
import { isCertManager, OF_CERT_MANAGER } from "../doctor/snapshot";
import { hasStatus, type KubeClient } from "../kube-api/client";
import type { KubernetesObject, V1Deployment, V1Namespace, V1Node } from "../kube-api/types";
import type { Fields } from "./draft";

export interface Found extends KubernetesObject {
  readonly kind: string;
  readonly spec?: Fields;
}

export interface Survey {
  readonly nodes: readonly V1Node[];
  readonly namespaces: readonly V1Namespace[];
  readonly quotas: readonly Found[];
  /** cert-manager's own. */
  readonly deployments: readonly V1Deployment[];
  readonly issuers: readonly Found[];
  readonly certificates: readonly Found[];
  readonly hasArgoCd: boolean;
}

export const cannotRead = (what: string, error: unknown): string =>
  `  ${what}: ${hasStatus(error, 403) ? "this account may not list them" : messageOf(error)}`;

export const unreadError = (lines: readonly string[]): UserError =>
  new UserError(
    `No config was written, since it would lack what could not be read:\n${lines.toSorted().join("\n")}\nSign in with an account that may list these, and run this again.`,
  );

export async function survey(client: KubeClient): Promise<Survey> {
  const unread: string[] = [];
  async function list<T>(group: string, kind: string, query?: Record<string, string>): Promise<T[]> {
    const plural = `${kind.toLowerCase()}s`;
    try {
      return (await client.list<T>(`/${group}/${plural}`, query)).map((item) => ({ ...item, kind }));
    } catch (error) {
      // cert-manager's kinds may not be installed.
      if (!hasStatus(error, 404) || !group.includes(API_GROUP)) unread.push(cannotRead(plural, error));
      return [];
    }
  }
  const [nodes, namespaces, quotas, deployments, clusterIssuers, issuers, certificates, apis] = await Promise.all([
    list<V1Node>("api/v1", "Node"),
    list<V1Namespace>("api/v1", "Namespace"),
    list<Found>("api/v1", "ResourceQuota"),
    list<V1Deployment>("apis/apps/v1", "Deployment", { labelSelector: OF_CERT_MANAGER }),
    list<Found>(`apis/${API_VERSION}`, "ClusterIssuer"),
    list<Found>(`apis/${API_VERSION}`, "Issuer"),
    list<Found>(`apis/${API_VERSION}`, "Certificate"),
    client
      .get<{ groups: { name: string }[] }>("/apis")
      .catch((error: unknown) => void unread.push(cannotRead("API groups", error))),
  ]);
  if (unread.length > 0) throw unreadError(unread);
  return {
    ...{ nodes, namespaces, quotas, certificates, issuers: [...clusterIssuers, ...issuers] },
    deployments: deployments.filter((each) => isCertManager(each, each.spec?.template.spec)),
    hasArgoCd: apis?.groups.some(({ name }) => name === "argoproj.io") === true,
  };
}
