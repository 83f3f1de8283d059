import type { KubernetesObject } from "../../kubernetes/helm/custom-objects";
import { accountName } from "../install/chart-values";
import type { IIssuer } from "../interfaces";

const RBAC = "rbac.authorization.k8s.io";

/** The chart does not let cert-manager ask for the token of a service account that an issuer signs in with. */
export function tokenGrant(issuer: IIssuer, serviceAccounts: readonly string[]): KubernetesObject[] {
  const { namespaceName: namespace, settings } = issuer.certManager;
  const name = `${issuer.name}-${issuer.kind.toLowerCase()}-tokens`;
  const common = { apiVersion: `${RBAC}/v1`, metadata: { name, namespace: issuer.secretNamespace } };
  const rule = {
    apiGroups: [""],
    resources: ["serviceaccounts/token"],
    resourceNames: serviceAccounts,
    verbs: ["create"],
  };
  return [
    { ...common, kind: "Role", rules: [rule] },
    {
      ...common,
      kind: "RoleBinding",
      roleRef: { apiGroup: RBAC, kind: "Role", name },
      subjects: [{ kind: "ServiceAccount", name: accountName(settings), namespace }],
    },
  ];
}
