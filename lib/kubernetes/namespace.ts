import { DefaultServiceAccountV1 } from "@cdktf/provider-kubernetes/lib/default-service-account-v1";
import { LimitRangeV1 } from "@cdktf/provider-kubernetes/lib/limit-range-v1";
import { NamespaceV1 } from "@cdktf/provider-kubernetes/lib/namespace-v1";
import type * as Policies from "@cdktf/provider-kubernetes/lib/network-policy-v1";
import { ResourceQuotaV1 } from "@cdktf/provider-kubernetes/lib/resource-quota-v1";
import { RoleBindingV1, type RoleBindingV1Subject } from "@cdktf/provider-kubernetes/lib/role-binding-v1";
import { ServiceAccountV1 } from "@cdktf/provider-kubernetes/lib/service-account-v1";
import { Fn, type TerraformMetaArguments, Token } from "cdktf";
import { Construct } from "constructs";
import { dependOn } from "../core/dependencies";
import { encodeText, encodeTextMap, mergeMaps } from "../core/encode";
import { addRules, problem, type Problems } from "../core/findings";
import { onDemand } from "../core/on-demand";
import { Registry } from "../core/registry";
import { checkProps } from "../core/shape";
import { isToken, mapBlocks, mapValues, translate } from "../core/tokens";
import type { ICluster, IWorkloadIdentity } from "./cluster";
import { ClusterAccess } from "./cluster-access";
import { type NamespaceOptions, namespaceOptions, type ServiceAccountOptions } from "./namespace-options";
import { namespaceProblems, POD_SECURITY_LABEL } from "./namespace-rules";
import { canonicalQuantity, type Quantity } from "./quantity";
import { dnsLabel } from "./schema";

const policies = onDemand<typeof Policies>("@cdktf/provider-kubernetes/lib/network-policy-v1");

const RBAC_GROUP = "rbac.authorization.k8s.io";
const SUBJECT_KINDS = { user: "User", group: "Group", serviceAccount: "User" };
export const SOLVER_POD = { labels: { "acme.cert-manager.io/http01-solver": "true" }, port: 8089 };

const namespaceProps = namespaceOptions.extend({ name: dnsLabel });
const namespaces = new Registry<Namespace>();

export interface NamespaceProps extends NamespaceOptions {
  readonly cluster: ICluster;
  readonly name: string;
}

function amounts(list: Readonly<Record<string, Quantity>> | undefined): Record<string, string> | undefined {
  return list && (isToken(list) ? (list as Record<string, string>) : mapValues(list, canonicalQuantity));
}

function subjectOf(member: string): RoleBindingV1Subject {
  const [, kind, name] = /^(user|group|serviceAccount):(.*)$/s.exec(member) ?? [];
  const part = (pattern: string): string => (isToken(member) ? Token.asString(Fn.regex(pattern, member)) : member);
  return {
    apiGroup: RBAC_GROUP,
    kind: translate(SUBJECT_KINDS, (kind ?? part("^[^:]+")) as keyof typeof SUBJECT_KINDS) ?? "User",
    name: name === undefined ? part("[^:]+$") : encodeText(name),
  };
}

/** A namespace, with what a team needs in it: Pod Security, a quota, isolation, roles and service accounts. */
export class Namespace extends Construct {
  /** The namespace of this name that a construct manages on the cluster. */
  static find(cluster: ICluster, name: string): Namespace | undefined {
    return namespaces.get(cluster, name);
  }

  static namesOn(cluster: ICluster): string[] {
    return namespaces.keys(cluster);
  }

  readonly cluster: ICluster;
  readonly name: string;
  readonly options: NamespaceOptions;
  readonly resource: NamespaceV1;
  readonly quota?: ResourceQuotaV1;
  readonly limitRange?: LimitRangeV1;
  readonly networkPolicies: Record<string, Policies.NetworkPolicyV1> = {};
  readonly roleBindings: Record<string, RoleBindingV1> = {};
  readonly serviceAccounts: Record<string, ServiceAccountV1 | DefaultServiceAccountV1> = {};
  /** By service account, for those that have `roles`. */
  readonly identities: Record<string, IWorkloadIdentity> = {};
  private readonly access: ClusterAccess;

  constructor(scope: Construct, id: string, props: NamespaceProps) {
    super(scope, id);
    const { cluster, name, ...options } = props;
    checkProps(this, namespaceProps, { name, ...options });
    this.cluster = cluster;
    this.name = name;
    this.options = options;
    this.access = ClusterAccess.of(this, cluster);

    const labels = mergeMaps({ [POD_SECURITY_LABEL]: options.podSecurity ?? "baseline" }, options.labels ?? {});
    this.resource = new NamespaceV1(this, "Resource", {
      provider: this.access.kubernetes,
      metadata: { name, labels, annotations: options.annotations && encodeTextMap(options.annotations) },
    });
    dependOn(this.resource, this.access.ready);
    const protect = options.deletionProtection ?? cluster.deletionProtection;
    this.access.namespaceGuard.watch(this, this.resource, name, protect);

    if (Object.keys(options.quota ?? {}).length > 0) {
      this.quota = new ResourceQuotaV1(this, "quota", {
        ...this.inside("quota"),
        spec: { hard: amounts(options.quota) },
      });
    }
    const { requests, limits } = options.defaultResources ?? {};
    if (requests ?? limits) {
      // The API server takes a missing request from the limit. Saying so here keeps the two in step.
      const defaultRequest = mergeMaps(amounts(limits) ?? {}, amounts(requests) ?? {});
      const limit = [{ type: "Container", default: amounts(limits), defaultRequest }];
      this.limitRange = new LimitRangeV1(this, "defaults", { ...this.inside("default-resources"), spec: { limit } });
    }
    if (options.isolation) {
      this.addIngressPolicy("default-deny-ingress", { podSelector: {} });
      this.allowIngress("allow-acme-solver", SOLVER_POD.labels, SOLVER_POD.port);
    }
    for (const [role, members] of Object.entries(options.access ?? {})) {
      if (members?.length) this.bindRole(role, members);
    }
    for (const [account, each] of Object.entries(options.serviceAccounts ?? {})) this.addServiceAccount(account, each);

    const twin = namespaces.add(cluster, name, this);
    addRules(this, (): Problems => this.problems(twin));
  }

  /** The arguments that put a `kubernetes_*` resource in this namespace. */
  inside(name: string): TerraformMetaArguments & { metadata: { name: string; namespace: string } } {
    return { provider: this.access.kubernetes, dependsOn: [this.resource], metadata: { name, namespace: this.name } };
  }

  /** Opens one port of the pods with these labels to every source. */
  allowIngress(name: string, podLabels: Record<string, string>, port: number | string): Policies.NetworkPolicyV1 {
    return this.addIngressPolicy(name, {
      podSelector: { matchLabels: podLabels },
      ingress: [{ ports: [{ port: String(port), protocol: "TCP" }] }],
    });
  }

  private addIngressPolicy(
    name: string,
    spec: Omit<Policies.NetworkPolicyV1Spec, "policyTypes">,
  ): Policies.NetworkPolicyV1 {
    const config = { ...this.inside(name), spec: { ...spec, policyTypes: ["Ingress"] } };
    return (this.networkPolicies[name] = new (policies().NetworkPolicyV1)(this, `policy-${name}`, config));
  }

  private bindRole(role: string, members: readonly string[]): void {
    this.roleBindings[role] = new RoleBindingV1(this, `access-${role}`, {
      ...this.inside(`team-${role}`),
      roleRef: { apiGroup: RBAC_GROUP, kind: "ClusterRole", name: role },
      subject: mapBlocks(members, subjectOf),
    });
  }

  private addServiceAccount(name: string, { roles }: ServiceAccountOptions): void {
    const identity =
      roles &&
      this.cluster.workloadIdentity?.(this, `identity-${name}`, { namespace: this.name, serviceAccount: name, roles });
    if (identity) this.identities[name] = identity;
    const inside = this.inside(name);
    // Kubernetes makes `default` by itself, and OpenShift adds Secrets to every account.
    const Account = name === "default" ? DefaultServiceAccountV1 : ServiceAccountV1;
    this.serviceAccounts[name] = new Account(this, `account-${name}`, {
      ...inside,
      metadata: { ...inside.metadata, annotations: identity?.annotations },
      lifecycle: { ignoreChanges: ["secret", "image_pull_secret"] },
    });
  }

  private *problems(twin: Namespace | undefined): Problems {
    if (twin) yield problem("duplicate-name", [], `${twin.node.path} already creates \`${this.name}\`. Use that one.`);
    yield* namespaceProblems(this.name, this.options, this.cluster);
  }
}
