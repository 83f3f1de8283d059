// The forms of the names in a certificate.
import { checked, matching, nonEmptyText } from "../core/schema/building-blocks";

const HOST = "([A-Za-z0-9_]([-\\w]{0,61}[A-Za-z0-9_])?\\.)*[A-Za-z0-9_]([-\\w]{0,61}[A-Za-z0-9_])?";
export const COMMON_NAME_LIMIT = 64;

export const dnsName = matching(
  new RegExp(`^(?=.{1,253}$)(\\*\\.)?${HOST}$`),
  "a DNS name in ASCII (punycode for other letters), with no final dot and a `*` only as its whole first label",
);

export const dnsZone = matching(new RegExp(`^(?=.{1,254}$)${HOST}\\.?$`), "a domain such as example.com");

export const commonName = checked(nonEmptyText, (name) => {
  const bytes = Buffer.byteLength(name);
  return (
    bytes > COMMON_NAME_LIMIT &&
    `It has ${bytes} bytes, and a common name takes ${COMMON_NAME_LIMIT}. Shorten it, or leave it out.`
  );
});
