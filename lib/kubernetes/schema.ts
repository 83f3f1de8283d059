// The forms that the Kubernetes API server insists on.
import * as z from "zod";
import { checked, matching, named, optional } from "../core/schema/building-blocks";
import { parseQuantity } from "./quantity";

const LABEL = "[a-z0-9](?:[-a-z0-9]*[a-z0-9])?";
const SUBDOMAIN = `${LABEL}(?:\\.${LABEL})*`;
const WORD = "[A-Za-z0-9](?:[-\\w.]{0,61}[A-Za-z0-9])?";
const WORD_IN_WORDS = "at most 63 letters, digits, '-', '_' or '.', starting and ending with a letter or digit";
const ANNOTATION_BYTES = 256 * 1024;

export const dnsLabel = matching(
  new RegExp(`^(?=.{1,63}$)${LABEL}$`),
  "at most 63 lower-case letters, digits or '-', starting and ending with a letter or digit",
);

export const objectName = matching(
  new RegExp(`^(?=.{1,253}$)${SUBDOMAIN}$`),
  "at most 253 lower-case letters, digits, '-' or '.', starting and ending with a letter or digit",
);

export const labelKey = matching(
  new RegExp(`^(?:(?=[^/]{1,253}/)${SUBDOMAIN}/)?${WORD}$`),
  `an optional lower-case prefix such as example.com/, then ${WORD_IN_WORDS}`,
);

export const labelValue = matching(new RegExp(`^(?:${WORD})?$`), `nothing, or ${WORD_IN_WORDS}`);

export const labels = z.record(labelKey, labelValue);

// Unlike a label's, an annotation's prefix may have capitals.
const annotationKey = matching(
  new RegExp(`^(?:(?=[^/]{1,253}/)${SUBDOMAIN.replaceAll("a-z", "A-Za-z")}/)?${WORD}$`),
  `an optional prefix such as example.com/, then ${WORD_IN_WORDS}`,
);

export const annotations = checked(
  z.record(annotationKey, z.string()),
  (map) =>
    Buffer.byteLength(Object.entries(map).flat().join("")) > ANNOTATION_BYTES &&
    "Kubernetes takes at most 256 KiB of annotations. Shorten them.",
);

export const quantity = checked(
  z.union([z.string(), z.number()]),
  (value) => parseQuantity(value) === undefined && "Write a quantity such as 2, 250m, 64Mi or 1Gi (no B, no space).",
);

export const resourceList = checked(z.record(labelKey, quantity), (list) => {
  const tiny = Object.entries(list).find(([name, value]) => name.endsWith("memory") && /\dm$/.test(`${value}`));
  return tiny && `${tiny[0]}: ${tiny[1]} means thousandths of a byte. Write ${`${tiny[1]}`.slice(0, -1)}Mi.`;
});

const containerResources = checked(resourceList, (list) => {
  const valid = /^(cpu|memory|ephemeral-storage|hugepages-.+|.+\/.+)$/;
  const name = Object.keys(list).find((key) => !valid.test(key));
  return name && `\`${name}\` is not a resource. Write cpu, memory, ephemeral-storage or a name with a prefix.`;
});

export const resources = checked(
  named(
    "Resources",
    z.strictObject({
      requests: optional(
        containerResources,
        "What the scheduler sets aside for each pod, such as `{ cpu: 50m, memory: 64Mi }`.",
      ),
      limits: optional(containerResources, "What a container may use at most."),
    }),
  ),
  ({ requests = {}, limits = {} }) => {
    const over = (name: string): boolean =>
      (parseQuantity(requests[name]) ?? 0) > (parseQuantity(limits[name]) ?? Infinity);
    const name = Object.keys(requests).find(over);
    return name && `The ${name} request ${requests[name]} is above its limit ${limits[name]}. Raise the limit.`;
  },
);
