// A role on one resource. Each kind of resource has an IAM resource of its own in the provider.
import type { TerraformResource } from "cdktf";
import type { Construct } from "constructs";
import { chosenKind } from "../../core/schema/kinds";
import { Resource } from "../../core/terraform/blocks";
import { childOf, dependOn } from "../../core/terraform/dependencies";
import { digest, stableId } from "../../core/terraform/names";
import { encodeText } from "../../core/terraform/text";
import type { Grant } from "../../kubernetes/props";
import { BUCKET, BUCKET_IN_WORDS, PROJECT, PROJECT_IN_WORDS } from "../schema";

export interface GrantTarget {
  readonly type: string;
  /** The argument that names the resource. */
  readonly argument: string;
  readonly form: RegExp;
  /** Completes "Write ...". */
  readonly remedy: string;
  /** The service that keeps its policy. That is also how its own roles start. */
  readonly service?: string;
  /** Whether a short name means one in the cluster's project. */
  readonly isInProject?: boolean;
}

const inProject = (type: string, argument: string, service: string, collection: string): GrantTarget => ({
  ...{ type, argument, service, isInProject: true },
  form: new RegExp(`^(projects/[-\\w.:]+/${collection}/)?[-\\w.~+]{1,255}$`),
  remedy: `a name, or projects/PROJECT/${collection}/NAME`,
});

export const GRANT_TARGETS: Readonly<Record<Exclude<keyof Grant, "role">, GrantTarget>> = {
  bucket: {
    ...{ type: "google_storage_bucket_iam_member", argument: "bucket", service: "storage" },
    ...{ form: BUCKET, remedy: BUCKET_IN_WORDS },
  },
  secret: inProject("google_secret_manager_secret_iam_member", "secret_id", "secretmanager", "secrets"),
  topic: inProject("google_pubsub_topic_iam_member", "topic", "pubsub", "topics"),
  subscription: inProject("google_pubsub_subscription_iam_member", "subscription", "pubsub", "subscriptions"),
  project: { type: "google_project_iam_member", argument: "project", form: PROJECT, remedy: PROJECT_IN_WORDS },
};

interface Granter {
  readonly project: string;
  requireApi(name: string): TerraformResource;
}

/** Its address follows from what it grants, so the order of a list does not matter, and a repeat is one grant. */
export function addGrant(
  scope: Construct,
  { role, ...target }: Grant,
  member: string,
  cluster: Granter,
): TerraformResource {
  const { key, kind, options } = chosenKind(GRANT_TARGETS, target);
  // The provider takes a project from a whole name only if it is given none.
  const [, project = kind.isInProject ? cluster.project : undefined, name = String(options)] =
    /^projects\/([^/]+)\/\w+\/([^/]+)$/.exec(String(options)) ?? [];
  return childOf(scope, `grant-${key}-${digest(stableId(scope, `${role} ${project} ${name}`))}`, (id) => {
    const grant = new Resource(scope, id, kind.type, {
      project,
      [kind.argument]: encodeText(name),
      role: encodeText(role),
      member,
    });
    if (kind.service) dependOn(grant, cluster.requireApi(kind.service));
    return grant;
  });
}
