import * as z from "zod";
import { atSynth, checked, matching, optional } from "../core/schema";
import { annotations, labels, objectName, resourceList, resources } from "./schema";

const QUOTA_RESOURCE =
  /^((requests\.|limits\.)?(cpu|memory|ephemeral-storage)|(requests\.)?hugepages-.+|requests\.storage|pods|services(\.(nodeports|loadbalancers))?|replicationcontrollers|resourcequotas|secrets|configmaps|persistentvolumeclaims|.+\/.+)$/;

const quota = checked(resourceList, (list): string | undefined => {
  const name = Object.keys(list).find((key): boolean => !QUOTA_RESOURCE.test(key));
  return name && `A quota cannot limit \`${name}\`. Write a name such as requests.cpu, pods or count/jobs.batch.`;
});

const subjects = z.array(
  matching(/^(user|group|serviceAccount):\S(.*\S)?$/, "user:NAME, group:NAME, or serviceAccount:EMAIL of Google's"),
);

const role = matching(
  /^((projects|organizations)\/[-\w.:]+\/)?roles\/[\w.]+$/,
  "a role such as roles/cloudsql.client, or projects/PROJECT/roles/NAME",
);

const serviceAccountOptions = z.strictObject({
  roles: optional(z.array(role), "Roles on the project. With this key, even empty, pods act as a Google account."),
});
export type ServiceAccountOptions = Readonly<z.infer<typeof serviceAccountOptions>>;

export const namespaceOptions = z.strictObject({
  labels: optional(labels, "Labels of the namespace."),
  annotations: optional(annotations, "Annotations of the namespace."),
  podSecurity: optional(z.enum(["privileged", "baseline", "restricted"]), "The level to enforce. Default: baseline."),
  deletionProtection: optional(
    atSynth(z.boolean()),
    "Deploy `false` first; then the namespace may be dropped or renamed. Default: the cluster's.",
  ),
  quota: optional(quota, "Hard limits, such as `{ requests.cpu: 20, pods: 100 }`."),
  defaultResources: optional(resources, "For containers that state none."),
  isolation: optional(atSynth(z.boolean()), "Deny all ingress but what cert-manager needs. Default: false."),
  access: optional(
    z.strictObject({
      admin: optional(subjects, "Who may change everything in it, role bindings included."),
      edit: optional(subjects, "Who may change workloads and read Secrets."),
      view: optional(subjects, "Who may read all but Secrets."),
    }),
    "Who gets Kubernetes' standard roles here, as `user:NAME` or `group:NAME`.",
  ),
  serviceAccounts: optional(z.record(objectName, serviceAccountOptions), "Service accounts, by name."),
});
export type NamespaceOptions = Readonly<z.infer<typeof namespaceOptions>>;
