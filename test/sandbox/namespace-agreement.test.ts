// Generated namespaces, each judged by our rules and by the real API server.
import * as fc from "fast-check";
import { withRig } from "../../harness/rig";
import type { NamespaceOptions } from "../../lib/kubernetes/props";
import { check } from "../support/check";
import { EXISTING } from "../support/configs";

// None is negative: the API server takes such a default limit and then refuses every pod, so we refuse it at once.
const amount = fc.constantFrom<string | number>(0, 1, 2, 1.5, "500m", "2000m", "1k", "1.5k", "2Mi", "1.5Gi", "1e3");
const amounts = (...names) => fc.dictionary(fc.constantFrom(...names), amount, { minKeys: 1, maxKeys: 2 });
const ofContainer = amounts(
  "cpu",
  "ephemeral-storage",
  "hugepages-2Mi",
  "nvidia.com/gpu",
  "kubernetes.io/widget",
  "storage",
  "gpu",
);
const quota = amounts(
  ...[
    "cpu",
    "requests.cpu",
    "limits.cpu",
    "requests.storage",
    "storage",
    "limits.storage",
    "hugepages-2Mi",
    "requests.hugepages-2Mi",
  ],
  ...[
    "pods",
    "secrets",
    "services.nodeports",
    "services.clusterips",
    "persistentvolumeclaims",
    "deployments",
    "count/jobs.batch",
  ],
  ...[
    "nvidia.com/gpu",
    "requests.nvidia.com/gpu",
    "limits.nvidia.com/gpu",
    "fast.storageclass.storage.k8s.io/requests.storage",
  ],
  "fast.storageclass.storage.k8s.io/persistentvolumeclaims",
);
const labels = fc.dictionary(
  fc
    .constantFrom("warn", "audit", "warn-version", "enforce-version", "level", "Warn")
    .map((key) => `pod-security.kubernetes.io/${key}`),
  fc.constantFrom("baseline", "restricted", "Restricted", "latest", "v1.34", "1.34", "v1.034", "v2.0", "v1.34.1", ""),
  { minKeys: 1, maxKeys: 1 },
);
const options = fc.oneof(
  fc.record({ labels }),
  fc.record({ quota }),
  fc.record({ defaultResources: fc.record({ requests: ofContainer, limits: ofContainer }, { requiredKeys: [] }) }),
);

/** The collection and the object that the stack would send. */
function requestFor({ labels, quota, defaultResources }: NamespaceOptions) {
  const { requests, limits } = defaultResources ?? {};
  const metadata = { name: "shop", labels };
  if (labels) return ["", { metadata }];
  if (quota) return ["/default/resourcequotas", { metadata, spec: { hard: quota } }];
  return [
    "/default/limitranges",
    {
      metadata,
      spec: { limits: [{ type: "Container", default: limits, defaultRequest: { ...limits, ...requests } }] },
    },
  ];
}

test("check refuses just the namespaces that the API server refuses", () =>
  withRig({}, async (rig) => {
    const { client } = await rig.sandbox.kubeconfigCluster("any");
    const [disagreements, verdicts] = [[], { accepted: 0, refused: 0 }];
    for (const shop of fc.sample(options, { seed: 1, numRuns: 900 })) {
      const [path, object] = requestFor(shop);
      const theirs = await client.request("POST", `/api/v1/namespaces${path}?dryRun=All`, object).then(
        () => undefined,
        ({ message }) => message,
      );
      const [ours] = check({ ...EXISTING, certManager: { installer: "none" }, namespaces: { shop } }).errors;
      verdicts[theirs ? "refused" : "accepted"]++;
      if (Boolean(ours) !== Boolean(theirs)) disagreements.push(`${JSON.stringify(shop)}: ${theirs ?? ours.message}`);
    }
    expect(disagreements).toEqual([]);
    expect(Math.min(verdicts.accepted, verdicts.refused)).toBeGreaterThan(200);
  }));
