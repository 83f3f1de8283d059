import { Lineage } from "./lineage";
import { type CustomObject, nameOf, type Snapshot } from "./snapshot";

const DAY_MS = 86_400_000;
/** The hosts of Let's Encrypt's, Google's and Buypass's servers for tests. No browser trusts what they sign. */
const STAGING = /^https?:\/\/[^/]*(staging|\.test-api\.|\.test\d*\.buypass\.)/;

export interface CertificateRow {
  readonly name: string;
  /** Whole days, and below zero once it has expired. Null if it was never issued. */
  readonly daysLeft: number | null;
  readonly renewalTime: string | null;
  readonly issuer: string;
  /** Whether it came from a staging server. */
  readonly staging: boolean;
}

/** The most urgent first. */
export function certificatesByDaysLeft(snapshot: Snapshot): CertificateRow[] {
  const lineage = new Lineage(snapshot);
  const endOf = ({ status }: CustomObject): number => Date.parse(status?.notAfter ?? "") || 0;
  const sorted = (snapshot.certificates ?? []).toSorted((a, b) => endOf(a) - endOf(b));
  return sorted.map((certificate) => ({
    name: nameOf(certificate),
    daysLeft: endOf(certificate) ? Math.floor((endOf(certificate) - snapshot.now) / DAY_MS) : null,
    renewalTime: certificate.status?.renewalTime ?? null,
    issuer: certificate.spec?.issuerRef?.name ?? "",
    staging: endOf(certificate) > 0 && STAGING.test(lineage.serverOf(certificate) ?? ""),
  }));
}
