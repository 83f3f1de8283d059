const entries = <T>(count: number, entry: (index: number) => [string, T]): Record<string, T> =>
  Object.fromEntries(Array.from({ length: count }, (_, index): [string, T] => entry(index)));

/** At scale 10: 50 pools, 1,000 namespaces with quotas, and 1,000 certificates. */
export function generatedConfig(scale: number): object {
  const taints = (index: number): object[] =>
    index % 2 ? [{ key: "team", value: `t${index}`, effect: "NoSchedule" }] : [];
  return {
    name: "large",
    project: "bench-project",
    location: "europe-west1",
    nodePools: entries(5 * scale, (index) => [`pool-${index}`, { maxNodes: 3 + (index % 7), taints: taints(index) }]),
    namespaces: entries(100 * scale, (index) => [
      `team-${index}`,
      {
        labels: { team: `t${index}` },
        quota: { "requests.cpu": 1 + (index % 20), "requests.memory": `${1 + (index % 64)}Gi` },
      },
    ]),
    certManager: { scheduling: { nodePool: "pool-1" } },
    issuers: { internal: { privateCa: {} } },
    certificates: entries(100 * scale, (index) => [
      `site-${index}`,
      {
        namespace: `team-${index}`,
        issuer: "internal",
        dnsNames: [`site-${index}.internal`, `*.site-${index}.internal`],
      },
    ]),
  };
}

export function namespacesWithCertificates(count: number): object {
  return {
    name: "estate",
    project: "bench-project",
    location: "europe-west1",
    namespaces: entries(count, (index) => [`team-${index}`, {}]),
    issuers: { internal: { privateCa: {} } },
    certificates: entries(count, (index) => [
      `site-${index}`,
      { namespace: `team-${index}`, issuer: "internal", dnsNames: [`site-${index}.internal`] },
    ]),
  };
}
