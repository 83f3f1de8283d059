import * as z from "zod";
import { checked, count, matching, named, optional } from "../../core/schema/building-blocks";
import { labelKey, labels, labelValue } from "../schema";

const effect = z.enum(["NoSchedule", "PreferNoSchedule", "NoExecute"]);

const taint = z.strictObject({
  key: labelKey.describe("The taint's key."),
  value: optional(labelValue, "The taint's value.", "empty"),
  effect: effect.describe("What happens to pods that do not tolerate it."),
});

export const taints = checked(z.array(named("Taint", taint)), (list) => {
  const names = list.map(({ key, effect }) => `${key}:${effect}`);
  const twice = names.find((name, index) => names.indexOf(name) < index);
  return twice && `A node takes one taint for ${twice}. Remove the other.`;
});

export const toleration = checked(
  named(
    "Toleration",
    z.strictObject({
      key: optional(
        z.union([labelKey, z.literal("")]),
        "The key of the taint to accept.",
        "every key, with `operator: Exists`",
      ),
      operator: optional(z.enum(["Equal", "Exists"]), "Whether the taint's value must match too.", "Equal"),
      value: optional(labelValue, "The value that the taint must have, with `operator: Equal`.", "empty"),
      effect: optional(z.union([effect, z.literal("")]), "The effect of the taint to accept.", "every effect"),
      tolerationSeconds: optional(
        z.number().int(),
        "How long a pod stays after a NoExecute taint appears.",
        "for ever",
      ),
    }),
  ),
  ({ key, operator, value, effect, tolerationSeconds }) => {
    if (operator === "Exists" && value) return `\`operator: Exists\` takes no value. Remove \`value: ${value}\`.`;
    if (!key && operator !== "Exists") return "Write a `key`, or `operator: Exists` to tolerate every taint.";
    return (
      tolerationSeconds !== undefined && effect !== "NoExecute" && "`tolerationSeconds` needs `effect: NoExecute`."
    );
  },
);

function requirements(name: string, operators: string[]): z.ZodType {
  const requirement = z.strictObject({
    key: labelKey.describe("The label to look at."),
    operator: z.enum(operators).describe("How the label is compared with `values`."),
    values: optional(z.array(z.string()), "What the label is compared with."),
  });
  return z.array(
    checked(named(name, requirement), ({ operator, values = [] }) => {
      if (operator.endsWith("In")) {
        return values.length === 0 && `\`${operator}\` needs at least one entry in \`values\`.`;
      }
      if (operator.includes("Exist")) return values.length > 0 && `\`${operator}\` takes no \`values\`. Remove them.`;
      return !/^-?\d+$/.test(values.join(" ")) && `\`${operator}\` needs exactly one whole number in \`values\`.`;
    }),
  );
}

const SET_OPERATORS = ["In", "NotIn", "Exists", "DoesNotExist"];
const nodeRequirements = requirements("NodeSelectorRequirement", [...SET_OPERATORS, "Gt", "Lt"]);

const nodeTerm = named(
  "NodeSelectorTerm",
  z.strictObject({
    matchExpressions: optional(nodeRequirements, "What a node's labels must all meet."),
    matchFields: optional(nodeRequirements, "What a node's fields must all meet."),
  }),
);

const labelSelector = named(
  "LabelSelector",
  z.strictObject({
    matchLabels: optional(labels, "Labels that must all be there."),
    matchExpressions: optional(
      requirements("LabelSelectorRequirement", SET_OPERATORS),
      "What the labels must all meet.",
    ),
  }),
);

const topologyKey = labelKey.describe("The node label whose values are the domains, such as kubernetes.io/hostname.");
const podSelector = optional(labelSelector, "The pods that count.");
const matchLabelKeys = optional(z.array(labelKey), "Labels on which those pods must agree with this one.");

const podTerm = named(
  "PodAffinityTerm",
  z.strictObject({
    topologyKey,
    labelSelector: podSelector,
    namespaces: optional(z.array(z.string()), "The namespaces of those pods, by name.", "this pod's"),
    namespaceSelector: optional(labelSelector, "The namespaces of those pods, by label.", "this pod's"),
    matchLabelKeys,
    mismatchLabelKeys: optional(z.array(labelKey), "Labels on which those pods must differ from this one."),
  }),
);

const weight = count(1, 100).describe("How much the preference counts, from 1 to 100.");
const PREFERRED = "What the scheduler tries to meet.";
const REQUIRED = "What must be met, or the pod stays Pending.";

const weightedPodTerm = z.strictObject({ weight, podAffinityTerm: podTerm.describe("The preference.") });
const podAffinity = named(
  "PodAffinity",
  z.strictObject({
    requiredDuringSchedulingIgnoredDuringExecution: optional(z.array(podTerm), REQUIRED),
    preferredDuringSchedulingIgnoredDuringExecution: optional(
      z.array(named("WeightedPodAffinityTerm", weightedPodTerm)),
      PREFERRED,
    ),
  }),
);

const nodeSelector = z.strictObject({
  nodeSelectorTerms: z.array(nodeTerm).min(1).describe("A node must meet one of these."),
});
const weightedNodeTerm = z.strictObject({ weight, preference: nodeTerm.describe("The preference.") });
const nodeAffinity = z.strictObject({
  requiredDuringSchedulingIgnoredDuringExecution: optional(named("NodeSelector", nodeSelector), REQUIRED),
  preferredDuringSchedulingIgnoredDuringExecution: optional(
    z.array(named("PreferredSchedulingTerm", weightedNodeTerm)),
    PREFERRED,
  ),
});

export const affinity = named(
  "Affinity",
  z.strictObject({
    nodeAffinity: optional(named("NodeAffinity", nodeAffinity), "Which nodes the pods run on."),
    podAffinity: optional(podAffinity, "Which pods they run beside."),
    podAntiAffinity: optional(podAffinity, "Which pods they keep away from."),
  }),
);

const inclusionPolicy = z.enum(["Honor", "Ignore"]);

export const spreadConstraint = checked(
  named(
    "TopologySpreadConstraint",
    z.strictObject({
      maxSkew: count(1).describe("How many more pods one domain may have than the emptiest."),
      topologyKey,
      whenUnsatisfiable: z.enum(["DoNotSchedule", "ScheduleAnyway"]).describe("Whether the spread is required."),
      labelSelector: podSelector,
      minDomains: optional(count(1), "With fewer domains than this, the emptiest counts as empty.", "1"),
      matchLabelKeys,
      nodeAffinityPolicy: optional(inclusionPolicy, "Whether only the nodes that the pod selects count.", "Honor"),
      nodeTaintsPolicy: optional(inclusionPolicy, "Whether only the nodes whose taints it tolerates count.", "Ignore"),
    }),
  ),
  ({ minDomains, whenUnsatisfiable }) =>
    minDomains !== undefined &&
    whenUnsatisfiable !== "DoNotSchedule" &&
    "`minDomains` needs `whenUnsatisfiable: DoNotSchedule`.",
);

export const nodePoolKey = matching(
  /^[a-z]([-a-z0-9]{0,38}[a-z0-9])?$/,
  "at most 40 lower-case letters, digits or '-', starting with a letter and not ending with '-'",
);

export const scheduling = named(
  "Scheduling",
  z.strictObject({
    nodePool: optional(
      z.string(),
      "The pool to run on, by its key. The pods select it and tolerate each of its taints.",
      "any pool",
    ),
    nodeSelector: optional(labels, "Labels that a node must have. `kubernetes.io/os: linux` is added."),
    tolerations: optional(z.array(toleration), "Taints that the pods accept."),
    affinity: optional(affinity, "Node and pod affinity, as in a pod spec."),
    topologySpreadConstraints: optional(z.array(spreadConstraint), "How the pods spread, as in a pod spec."),
  }),
);
