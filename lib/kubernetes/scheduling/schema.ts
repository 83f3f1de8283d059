import * as z from "zod";
import { checked, count, matching, optional } from "../../core/schema";
import { labelKey, labels, labelValue } from "../schema";

const effect = z.enum(["NoSchedule", "PreferNoSchedule", "NoExecute"]);

const taint = z.strictObject({
  key: labelKey.describe("The taint's key."),
  value: optional(labelValue, "The taint's value. Default: empty."),
  effect: effect.describe("What happens to pods that do not tolerate it."),
});
export type Taint = z.infer<typeof taint>;

export const taints = checked(z.array(taint), (list): string | undefined => {
  const names = list.map(({ key, effect }): string => `${key}:${effect}`);
  const twice = names.find((name, index): boolean => names.indexOf(name) < index);
  return twice && `A node takes one taint for ${twice}. Remove the other.`;
});

export const toleration = checked(
  z.strictObject({
    key: optional(z.union([labelKey, z.literal("")]), "The taint's key. Default: every key, with `operator: Exists`."),
    operator: optional(z.enum(["Equal", "Exists"]), "Whether the value must match. Default: Equal."),
    value: optional(labelValue, "The taint's value, with `operator: Equal`."),
    effect: optional(z.union([effect, z.literal("")]), "The taint's effect. Default: every effect."),
    tolerationSeconds: optional(z.number().int(), "How long a pod stays after a NoExecute taint appears."),
  }),
  ({ key, operator, value, effect, tolerationSeconds }): string | false => {
    if (operator === "Exists" && value) return `\`operator: Exists\` takes no value. Remove \`value: ${value}\`.`;
    if (!key && operator !== "Exists") return "Write a `key`, or `operator: Exists` to tolerate every taint.";
    return (
      tolerationSeconds !== undefined && effect !== "NoExecute" && "`tolerationSeconds` needs `effect: NoExecute`."
    );
  },
);
export type Toleration = z.infer<typeof toleration>;

export interface Requirement {
  key: string;
  operator: "In" | "NotIn" | "Exists" | "DoesNotExist" | "Gt" | "Lt";
  values?: string[];
}

function requirements(operators: Requirement["operator"][]): z.ZodType<Requirement[] | undefined> {
  const requirement = z.strictObject({
    key: labelKey,
    operator: z.enum(operators),
    values: z.array(z.string()).optional(),
  });
  const fault = ({ operator, values = [] }: Requirement): string | false => {
    if (operator.endsWith("In")) {
      return values.length === 0 && `\`${operator}\` needs at least one entry in \`values\`.`;
    }
    if (operator.includes("Exist")) return values.length > 0 && `\`${operator}\` takes no \`values\`. Remove them.`;
    return !/^-?\d+$/.test(values.join(" ")) && `\`${operator}\` needs exactly one whole number in \`values\`.`;
  };
  return z.array(checked(requirement, fault)).optional();
}

const nodeRequirements = requirements(["In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"]).optional();
const nodeTerm = z.strictObject({ matchExpressions: nodeRequirements, matchFields: nodeRequirements });
export type NodeTerm = z.infer<typeof nodeTerm>;

const labelSelector = z.strictObject({
  matchLabels: labels.optional(),
  matchExpressions: requirements(["In", "NotIn", "Exists", "DoesNotExist"]).optional(),
});
export type LabelSelector = z.infer<typeof labelSelector>;

const podTerm = z.strictObject({
  topologyKey: labelKey,
  labelSelector: labelSelector.optional(),
  namespaces: z.array(z.string()).optional(),
  namespaceSelector: labelSelector.optional(),
  matchLabelKeys: z.array(labelKey).optional(),
  mismatchLabelKeys: z.array(labelKey).optional(),
});
export type PodTerm = z.infer<typeof podTerm>;

const weight = count(1, 100);

const podAffinity = z.strictObject({
  requiredDuringSchedulingIgnoredDuringExecution: z.array(podTerm).optional(),
  preferredDuringSchedulingIgnoredDuringExecution: z
    .array(z.strictObject({ weight, podAffinityTerm: podTerm }))
    .optional(),
});

export const affinity = z.strictObject({
  nodeAffinity: z
    .strictObject({
      requiredDuringSchedulingIgnoredDuringExecution: z
        .strictObject({ nodeSelectorTerms: z.array(nodeTerm).min(1) })
        .optional(),
      preferredDuringSchedulingIgnoredDuringExecution: z
        .array(z.strictObject({ weight, preference: nodeTerm }))
        .optional(),
    })
    .optional(),
  podAffinity: podAffinity.optional(),
  podAntiAffinity: podAffinity.optional(),
});
export type Affinity = z.infer<typeof affinity>;

const inclusionPolicy = z.enum(["Honor", "Ignore"]).optional();

export const spreadConstraint = checked(
  z.strictObject({
    maxSkew: count(1),
    topologyKey: labelKey,
    whenUnsatisfiable: z.enum(["DoNotSchedule", "ScheduleAnyway"]),
    labelSelector: labelSelector.optional(),
    minDomains: count(1).optional(),
    matchLabelKeys: z.array(labelKey).optional(),
    nodeAffinityPolicy: inclusionPolicy,
    nodeTaintsPolicy: inclusionPolicy,
  }),
  ({ minDomains, whenUnsatisfiable }): string | false =>
    minDomains !== undefined &&
    whenUnsatisfiable !== "DoNotSchedule" &&
    "`minDomains` needs `whenUnsatisfiable: DoNotSchedule`.",
);
export type SpreadConstraint = z.infer<typeof spreadConstraint>;

export const nodePoolKey = matching(
  /^[a-z]([-a-z0-9]{0,38}[a-z0-9])?$/,
  "at most 40 lower-case letters, digits or '-', starting with a letter and not ending with '-'",
);

export const scheduling = z.strictObject({
  nodePool: optional(z.string(), "A pool's key. Stands for its selector and a toleration for each of its taints."),
  nodeSelector: optional(labels, "Labels that a node must have. `kubernetes.io/os: linux` is added."),
  tolerations: optional(z.array(toleration), "Taints that the pods accept."),
  affinity: optional(affinity, "As in a pod spec."),
  topologySpreadConstraints: optional(z.array(spreadConstraint), "As in a pod spec."),
});
