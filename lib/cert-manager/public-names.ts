import { domainToUnicode } from "node:url";
import tlds from "tlds";

const TOP_LEVEL_DOMAINS = new Set(tlds);

/** Whether the name lies under a top-level domain of the public DNS. */
export function isPublicName(name: string): boolean {
  const labels = name.toLowerCase().replace(/^\*\./, "").split(".");
  const top = domainToUnicode(labels.at(-1) ?? "");
  return labels.length > 1 && TOP_LEVEL_DOMAINS.has(top) && top !== "arpa";
}

export function isDocumentationName(name: string): boolean {
  return /(^|\.)example\.(com|net|org)$/i.test(name);
}
