// The questions about a project that only preflight asks. With no limits given, every answer is yes.
import { asSet } from "../../../core/terraform/tokens";
import { zonesOf } from "../../../google/catalog/regions";
import { type Call, GoogleError, type Json, type Route, type Store } from "./api";
import { VERSION } from "./gke";
import { type ProjectLimits, usageOf } from "./project-limits";

const ROOMY = 1_000_000;
const USUAL_METRICS = [
  "CPUS",
  "N2_CPUS",
  "N2D_CPUS",
  "SSD_TOTAL_GB",
  "DISKS_TOTAL_GB",
  "NVIDIA_L4_GPUS",
  "NVIDIA_T4_GPUS",
];

/** By API. */
export function inquiries(store: Store, limits: ProjectLimits): Record<string, Route[]> {
  function quotas(isGlobal: boolean): Json[] {
    const metrics = asSet([...USUAL_METRICS, ...Object.keys(limits.quotas ?? {})]).filter(
      (metric) => metric.endsWith("_ALL_REGIONS") === isGlobal,
    );
    return metrics.map((metric) => ({
      metric,
      limit: limits.quotas?.[metric] ?? ROOMY,
      usage: usageOf(store, metric),
    }));
  }
  function offer({ parts: [zone, name] }: Call): Json {
    if (limits.notOffered?.includes(`${name} ${zone}`)) throw new GoogleError(404, `${name} was not found in ${zone}`);
    return { name, zone };
  }
  const test = ({ body, query }: Call): Json => ({
    permissions: ((body.permissions as string[] | undefined) ?? query.getAll("permissions")).filter(
      (each) => !limits.lacking?.includes(each),
    ),
  });
  const tests: Route[] = [
    ["POST .*[:/]testIamPermissions", test],
    ["GET b/ID/iam/testPermissions", test],
  ];
  const channels = ["RAPID", "REGULAR", "STABLE", "EXTENDED"].map((channel) => ({ channel, validVersions: [VERSION] }));
  return {
    ...Object.fromEntries(
      ["artifactregistry", "dns", "kms", "pubsub", "resourcemanager", "secretmanager"].map((api) => [api, tests]),
    ),
    storage: [...tests, ["GET (b/ID/o/.*)", ({ parts: [name] }) => store.get(name)]],
    compute: [
      ...tests,
      ["GET projects/(ID)", ({ parts: [name] }) => ({ name, quotas: quotas(true) })],
      ["GET projects/ID/regions/(ID)", ({ parts: [name] }) => ({ name, zones: zonesOf(name), quotas: quotas(false) })],
      ["GET projects/ID/zones/(ID)/(?:machine|accelerator)Types/(ID)", offer],
    ],
    container: [["GET projects/ID/locations/ID/serverConfig", () => ({ channels })]],
    iam: [["GET ((?:projects/ID/)?roles/ID)", ({ parts: [name] }) => ({ name })]],
    orgpolicy: [
      [
        "GET (projects/ID/policies/(ID)):getEffectivePolicy",
        ({ parts: [name, id] }) => ({ name, spec: { rules: limits.policies?.[id] ?? [] } }),
      ],
    ],
  };
}
