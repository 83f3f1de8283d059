import type { Path } from "../../core/findings/findings";
import { valueAt } from "../../core/key-paths";
import { withDefaults } from "../../core/schema/defaults";
import type { ICluster } from "../cluster/cluster";
import type { DriftWatch } from "../cluster/drift-watch";
import type { ChartWorkloadSettings, HelmChartOptions } from "../props";
import { podSchedulingOf } from "../scheduling/pod-scheduling";
import { type DeclaredWorkload, requestsOf } from "../scheduling/workload";
import { podIn, SCHEDULING_VALUES } from "./pod-values";
import { pullSecretNames } from "./pull-secrets";
import { chartWorkload } from "./schema";
import { mergeValues, type Values } from "./values";

/** What is known of one chart. An add-on brings its own; any other chart is taken to follow the conventions. */
export interface ChartProfile {
  /** For a chart whose source does not say its version. */
  readonly defaultVersion?: string;
  /** Our values. The user's go over them. */
  values(): Values;
  /** A last document of values, as a Terraform expression. It can depend on what the cluster holds. */
  lastValues?(merged: Values, drift: DriftWatch): string;
  /** Read from the merged values, so that the user's count. */
  workloads(merged: Values): DeclaredWorkload[];
  /** Each image, with the name of what runs it. */
  images(merged: Values, version: string | undefined): (readonly [name: string, image: string])[];
  /** Where the images are moved to a mirror, and how. */
  readonly mirror: { readonly path: Path; readonly remedy: string };
  /** What else the chart creates in its namespace, by the names that a quota has for it. */
  readonly objects: Readonly<Record<string, number>>;
}

const valuesAt = (values: unknown, place: readonly string[]): Values => (valueAt(values, place) ?? {}) as Values;

export function conventionalProfile(options: HelmChartOptions, cluster: ICluster, namespace: string): ChartProfile {
  const { name, scheduling, schedulingAt, workloads = { [name]: {} }, images = [] } = options;
  const places = schedulingAt?.map((place) => place.split(".")) ?? [[]];
  return {
    values(): Values {
      const pod = {
        ...(scheduling && podSchedulingOf(scheduling, cluster)),
        imagePullSecrets: pullSecretNames(options.imagePullSecrets),
      };
      const nested = places.map((place) => place.reduceRight<Values>((inner, key) => ({ [key]: inner }), pod));
      return nested.reduce(mergeValues);
    },
    workloads(merged): DeclaredWorkload[] {
      // The places get the same scheduling, so only one where the user's values differ needs a look of its own.
      const rawKeyAt = (place: string[]): string | undefined =>
        SCHEDULING_VALUES.find((key) => valuesAt(options.values, place)[key] !== undefined);
      const place = places.find(rawKeyAt) ?? places[0] ?? [];
      const [rawKey, pod] = [rawKeyAt(place), podIn(valuesAt(merged, place))];
      return Object.entries(workloads).map(([name, each]) => {
        const { replicas, resources = {}, labels = {} } = withDefaults<ChartWorkloadSettings>(chartWorkload, each);
        const stated = {
          scheduling: { given: scheduling ?? {}, path: ["scheduling"] },
          path: ["workloads", name],
          rawPath: rawKey ? ["values", ...place, rawKey] : undefined,
        };
        return {
          ...pod,
          ...stated,
          name,
          namespace,
          labels,
          replicas,
          resources,
          requests: requestsOf(resources),
          opaque: !pod,
        };
      });
    },
    images: () => images.map((image) => [image, image]),
    mirror: { path: ["images"], remedy: "Copy them to a mirror, and name the copies in `values` and in `images`." },
    objects: {},
  };
}
