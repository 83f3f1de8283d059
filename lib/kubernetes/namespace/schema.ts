import * as z from "zod";
import {
  atSynth,
  checked,
  confidential,
  defaulted,
  exactlyOne,
  matching,
  named,
  nonEmptyText,
  optional,
} from "../../core/schema/building-blocks";
import { annotations, labels, objectName, resourceList, resources } from "../schema";
import { secretData } from "../secret/schema";

const QUOTA_RESOURCE =
  /^((requests\.|limits\.)?(cpu|memory|ephemeral-storage)|(requests\.)?hugepages-.+|requests\.storage|pods|services(\.(nodeports|loadbalancers))?|replicationcontrollers|resourcequotas|secrets|configmaps|persistentvolumeclaims|.+\/.+)$/;

const quota = checked(resourceList, (list) => {
  const name = Object.keys(list).find((key) => !QUOTA_RESOURCE.test(key));
  return name && `A quota cannot limit \`${name}\`. Write a name such as requests.cpu, pods or count/jobs.batch.`;
});

const subjects = z.array(
  matching(
    /^(user|group|serviceAccount):\S(.*\S)?$/,
    "user:NAME, group:NAME, or serviceAccount:EMAIL of a cloud account",
  ),
);

const access = z.strictObject({
  admin: optional(subjects, "Who may change everything in the namespace, role bindings included.", "nobody"),
  edit: optional(subjects, "Who may change its workloads and read its Secrets.", "nobody"),
  view: optional(subjects, "Who may read all but its Secrets.", "nobody"),
});

const grant = exactlyOne(
  z.strictObject({
    role: nonEmptyText.describe("The role, such as roles/storage.objectViewer."),
    bucket: optional(nonEmptyText, "A storage bucket's name."),
    secret: optional(nonEmptyText, "A secret's name in the cluster's project, or projects/PROJECT/secrets/NAME."),
    topic: optional(nonEmptyText, "A topic's name in the cluster's project, or projects/PROJECT/topics/NAME."),
    subscription: optional(
      nonEmptyText,
      "A subscription's name in the cluster's project, or projects/PROJECT/subscriptions/NAME.",
    ),
    project: optional(nonEmptyText, "A project's ID, for a role on all of it."),
  }),
  ["bucket", "secret", "topic", "subscription", "project"],
);

const serviceAccount = z.strictObject({
  roles: optional(
    z.array(nonEmptyText),
    "Gives the account's pods a cloud identity, with these roles on the cluster's project. The list may be empty.",
    "no cloud identity",
  ),
  grants: optional(
    z.array(named("Grant", grant)),
    "Gives them a cloud identity with a role on one thing that exists already, or on another project.",
  ),
});

export const namespaceOptions = named(
  "NamespaceOptions",
  z.strictObject({
    labels: optional(labels, "Labels of the namespace."),
    annotations: optional(annotations, "Annotations of the namespace."),
    podSecurity: defaulted(
      z.enum(["privileged", "baseline", "restricted", "none"]),
      "The Pod Security level that its pods must meet. `none` sets no level, so the cluster's own default holds.",
      "baseline",
    ),
    deletionProtection: optional(
      atSynth(z.boolean()),
      "Stops any plan that would delete the namespace. To drop or rename it, deploy `false` first.",
      "the cluster's",
    ),
    quota: optional(quota, "The most that the namespace may use, such as `{ requests.cpu: 20, pods: 100 }`."),
    quotaName: defaulted(objectName, "The name of the ResourceQuota that holds `quota`.", "quota"),
    defaultResources: optional(resources, "The requests and limits of containers that state none."),
    isolation: defaulted(
      atSynth(z.boolean()),
      "Denies all traffic into its pods, except from your gateways and what proves a certificate's name.",
      false,
    ),
    access: optional(
      named("NamespaceAccess", access),
      "Who gets Kubernetes' standard roles here, each as `user:NAME` or `group:NAME`.",
      "nobody",
    ),
    serviceAccounts: optional(
      z.record(objectName, named("ServiceAccountOptions", serviceAccount)),
      "Service accounts to create, by name.",
    ),
    secrets: optional(
      z.record(objectName, confidential(secretData)),
      "Secrets to create, by name. Each says where the value of each key is. No value reaches the state, a plan or the output.",
    ),
  }),
);
