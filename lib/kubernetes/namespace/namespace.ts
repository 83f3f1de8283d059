import { DefaultServiceAccountV1 } from "@cdktf/provider-kubernetes/lib/default-service-account-v1";
import { LimitRangeV1 } from "@cdktf/provider-kubernetes/lib/limit-range-v1";
import { NamespaceV1 } from "@cdktf/provider-kubernetes/lib/namespace-v1";
import type * as Policies from "@cdktf/provider-kubernetes/lib/network-policy-v1";
import { ResourceQuotaV1 } from "@cdktf/provider-kubernetes/lib/resource-quota-v1";
import { RoleBindingV1, type RoleBindingV1Subject } from "@cdktf/provider-kubernetes/lib/role-binding-v1";
import { ServiceAccountV1 } from "@cdktf/provider-kubernetes/lib/service-account-v1";
import { Fn, type TerraformMetaArguments, Token } from "cdktf";
import { Construct } from "constructs";
import { finding, type Findings } from "../../core/findings/findings";
import { addRules } from "../../core/findings/rules";
import { viewOf } from "../../core/findings/view";
import { Registry } from "../../core/registry";
import { withDefaults } from "../../core/schema/defaults";
import { checkProps } from "../../core/schema/shape";
import { dependOn } from "../../core/terraform/dependencies";
import { importAs } from "../../core/terraform/imports";
import { onDemand } from "../../core/terraform/on-demand";
import { encodeText, encodeTextMap, mergeMaps } from "../../core/terraform/text";
import { isToken, mapBlocks, mapValues, translate } from "../../core/terraform/tokens";
import type { ICluster, IWorkloadIdentity } from "../cluster/cluster";
import { ClusterAccess } from "../cluster/cluster-access";
import type { NamespaceOptions, NamespaceSettings, ServiceAccountOptions } from "../props";
import { canonicalQuantity, type Quantity } from "../quantity";
import { dnsLabel } from "../schema";
import { namespaceFindings, POD_SECURITY_LABEL } from "./rules";
import { namespaceOptions } from "./schema";

const policies = onDemand<typeof Policies>("@cdktf/provider-kubernetes/lib/network-policy-v1");

const RBAC_GROUP = "rbac.authorization.k8s.io";
const SUBJECT_KINDS = { user: "User", group: "Group", serviceAccount: "User" };

const namespaceProps = namespaceOptions.extend({ name: dnsLabel });
const namespaces = new Registry<NamespaceBase>();

export interface NamespaceProps extends NamespaceOptions {
  /** The cluster to create it on. */
  readonly cluster: ICluster;
  /** The name of the namespace. */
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

/** A namespace, with what a team needs in it. `Namespace` is this, with a way in for the pods that prove a name. */
export class NamespaceBase extends Construct {
  /** The namespace of this name that a construct manages on the cluster. */
  static find(cluster: ICluster, name: string): NamespaceBase | undefined {
    return namespaces.get(cluster, name);
  }

  /** @internal */
  static namesOn(cluster: ICluster): string[] {
    return namespaces.keys(cluster);
  }

  /** The cluster that it is on. */
  readonly cluster: ICluster;
  /** Its name. */
  readonly name: string;
  /** The namespace itself. Depend on it to wait for the namespace. */
  readonly resource: NamespaceV1;
  /** The quota, if it has one. */
  readonly quota?: ResourceQuotaV1;
  /** What holds `defaultResources`, if it has any. */
  readonly limitRange?: LimitRangeV1;
  /** Its network policies, by name. */
  readonly networkPolicies: Record<string, Policies.NetworkPolicyV1> = {};
  /** The bindings of `access`, by role. */
  readonly roleBindings: Record<string, RoleBindingV1> = {};
  /** Its service accounts, by name. */
  readonly serviceAccounts: Record<string, ServiceAccountV1 | DefaultServiceAccountV1> = {};
  /** The cloud identities of the service accounts that have `roles` or `grants`, by name. */
  readonly identities: Record<string, IWorkloadIdentity> = {};
  /** @internal */
  readonly settings: NamespaceSettings;
  private readonly access: ClusterAccess;

  constructor(scope: Construct, id: string, props: NamespaceProps) {
    super(scope, id);
    const { cluster, name, ...options } = props;
    checkProps(this, namespaceProps, { name, ...options });
    this.cluster = cluster;
    this.name = name;
    this.settings = withDefaults(namespaceOptions, options);
    this.access = ClusterAccess.of(this, cluster);

    const { podSecurity, quotaName } = this.settings;
    const labels = mergeMaps(podSecurity === "none" ? {} : { [POD_SECURITY_LABEL]: podSecurity }, options.labels ?? {});
    this.resource = new NamespaceV1(this, "Resource", {
      provider: this.access.kubernetes,
      metadata: { name, labels, annotations: options.annotations && encodeTextMap(options.annotations) },
    });
    dependOn(this.resource, this.access.ready);
    const protect = options.deletionProtection ?? cluster.deletionProtection;
    this.access.namespaceGuard.watch(this, this.resource, name, protect);
    if (!isToken(name)) this.access.namespaceVacancy.names.add(name);

    if (Object.keys(options.quota ?? {}).length > 0) {
      this.quota = new ResourceQuotaV1(this, "quota", {
        ...this.inside(quotaName),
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
    if (options.isolation) this.addIngressPolicy("default-deny-ingress", { podSelector: {} });
    for (const [role, members] of Object.entries({ ...options.access })) {
      if (members?.length) this.bindRole(role, members);
    }
    for (const [account, each] of Object.entries(options.serviceAccounts ?? {})) this.addServiceAccount(account, each);

    const duplicate = namespaces.add(cluster, name, this);
    addRules(this, () => this.findings(duplicate, options));
  }

  /** Takes over the namespace of this name that the cluster has already, with its quota. */
  adopt(): void {
    importAs(this.resource, this.name);
    if (this.quota) importAs(this.quota, `${this.name}/${this.settings.quotaName}`);
    this.access.namespaceVacancy.names.delete(this.name);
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

  /** @internal Lets in what its isolation would keep out. Without isolation, a policy would shut out all else. */
  allowFrom(
    name: string,
    from: Policies.NetworkPolicyV1SpecIngressFrom[],
    pods?: Record<string, string>,
    port?: string,
  ): void {
    if (!this.settings.isolation || this.networkPolicies[name]) return;
    const ports = port === undefined ? undefined : [{ port, protocol: "TCP" }];
    this.addIngressPolicy(name, { podSelector: pods ? { matchLabels: pods } : {}, ingress: [{ from, ports }] });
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

  private addServiceAccount(name: string, { roles, grants }: ServiceAccountOptions): void {
    const identity =
      (roles ?? grants) &&
      this.cluster.workloadIdentity?.(this, `identity-${name}`, {
        namespace: this.name,
        serviceAccount: name,
        roles,
        grants,
      });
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

  private *findings(duplicate: NamespaceBase | undefined, options: NamespaceOptions): Findings {
    if (duplicate) {
      yield finding("duplicate-name", [], `${duplicate.node.path} already creates \`${this.name}\`. Use that one.`);
    }
    yield* namespaceFindings(this.name, viewOf(options), this.cluster);
  }
}
