import { ArtifactRegistryRepositoryIamMember } from "@cdktf/provider-google/lib/artifact-registry-repository-iam-member";
import { ProjectIamMember } from "@cdktf/provider-google/lib/project-iam-member";
import { TerraformIterator, type TerraformResource, Token } from "cdktf";
import { Construct } from "constructs";
import { childOf, dependOn } from "../../core/terraform/dependencies";
import { digest, stableId } from "../../core/terraform/names";
import { isToken } from "../../core/terraform/tokens";
import type { ArtifactRepository } from "./registries";
import { ownCondition } from "./shared-grant";

const NODE_ROLE = "roles/container.defaultNodeServiceAccount";

interface GrantingCluster extends Construct {
  readonly name: string;
  readonly project: string;
  readonly location: string;
  requireApi(name: string): TerraformResource;
}

/** An account that nodes run as. */
interface Account {
  readonly scope: Construct;
  readonly member: string;
  /** On an account of the user's, which other stacks may grant the same roles. */
  readonly condition?: ReturnType<typeof ownCondition>;
  /** The pools that wait for its grants. */
  readonly pools: TerraformResource[];
}

type Grant = (account: Account) => TerraformResource;

/** What nodes may do. Each grant goes to the cluster's own node account, and to every account that a pool brings. */
export class NodeGrants {
  /** The role that every node needs, on the cluster's own account. */
  readonly nodeRole: TerraformResource;
  private readonly own: Account;
  private readonly brought = new Map<string, Account>();
  private readonly grants = new Map<string, Grant>();

  constructor(
    private readonly cluster: GrantingCluster,
    member: string,
  ) {
    this.own = { scope: cluster, member, pools: [] };
    this.nodeRole = this.grantRoles("node-role", NODE_ROLE);
  }

  /** Has the pool wait for the grants of its account. */
  addAccount(email: string, pool: TerraformResource): void {
    const id = `account-${digest(stableId(this.cluster, email))}`;
    const account = this.brought.get(id) ?? {
      scope: new Construct(this.cluster, id),
      member: `serviceAccount:${email}`,
      condition: ownCondition(this.cluster),
      pools: [],
    };
    this.brought.set(id, account);
    account.pools.push(pool);
    dependOn(pool, ...[...this.grants.values()].map((grant) => grant(account)));
  }

  /** On the cluster's project. Each role has a resource of its own, so one that is asked for twice is granted once. */
  grantRole(role: string): TerraformResource {
    return role === NODE_ROLE
      ? this.nodeRole
      : this.grantRoles(`node-${stableId(this.cluster, role).replace(/[/.]/g, "-")}`, role);
  }

  grantRoleList(roles: readonly string[]): TerraformResource[] {
    return isToken(roles) ? [this.grantRoles("node-roles", roles)] : roles.map((role) => this.grantRole(role));
  }

  grantPull(repository: ArtifactRepository): TerraformResource {
    const id = stableId(this.cluster, `pull-${Object.values(repository).join("-")}`);
    return this.add(id, ({ scope, member }) => {
      const dependsOn = [this.cluster.requireApi("artifactregistry")];
      const grant = { ...repository, role: "roles/artifactregistry.reader", member, dependsOn };
      return new ArtifactRegistryRepositoryIamMember(scope, id, grant);
    });
  }

  private grantRoles(id: string, roles: string | readonly string[]): TerraformResource {
    return this.add(id, ({ scope, member, condition }) => {
      const forEach = typeof roles === "string" ? undefined : TerraformIterator.fromList([...roles]);
      const role = Token.asString(forEach?.value ?? roles);
      return new ProjectIamMember(scope, id, { forEach, project: this.cluster.project, role, member, condition });
    });
  }

  /** Returns the grant to the cluster's own account. */
  private add(id: string, create: Grant): TerraformResource {
    const grant: Grant = (account) => childOf(account.scope, id, () => create(account));
    this.grants.set(id, grant);
    for (const account of this.brought.values()) for (const pool of account.pools) dependOn(pool, grant(account));
    return grant(this.own);
  }
}
