/** Managed Prometheus keeps `namespace` for the pod that it scrapes, and renames the certificate's own. */
const EACH_CERTIFICATE = "max by (exported_namespace, name)";
const CERTIFICATE = "The certificate ${metric.label.exported_namespace}/${metric.label.name}";

export interface AlertRule {
  readonly title: string;
  /** In Cloud Monitoring's own template language. */
  readonly summary: string;
  /** `scraped` is the label matchers of this cluster's cert-manager. */
  readonly query: (scraped: string) => string;
}

/** The keys are part of the policies' addresses. */
export const ALERT_RULES: Readonly<Record<string, AlertRule>> = {
  "not-ready": {
    title: "A certificate is not ready",
    summary: `${CERTIFICATE} has not been issued, or has expired.`,
    query: (scraped) => `${EACH_CERTIFICATE} (certmanager_certificate_ready_status{${scraped},condition="True"}) == 0`,
  },
  // A certificate stays Ready until it expires, however often its renewal fails.
  overdue: {
    title: "A certificate is past its renewal time",
    summary: `${CERTIFICATE} should have been renewed by now, and will expire.`,
    query: (scraped) =>
      `time() - ${EACH_CERTIFICATE} (certmanager_certificate_renewal_timestamp_seconds{${scraped}} > 0) > 0`,
  },
  silent: {
    title: "cert-manager sends no metrics",
    summary: "cert-manager is down or cannot be scraped, so the other alerts on certificates are blind.",
    query: (scraped) => `absent(up{${scraped}} == 1)`,
  },
};
