import { type Component, COMPONENTS, valuesPath } from "../components";
import type { ChartValues, WorkloadValues } from "./raw-values";

const OFFICIAL_HOST = "quay.io";
const OFFICIAL_PATH = "jetstack";

/** One of cert-manager's images. */
export interface Image {
  /** The workload that runs it. */
  readonly component: Component;
  /** Where the project publishes it. */
  readonly source: string;
  /** What the cluster pulls. */
  readonly target: string;
}

/** @internal */
export function imageName(component: Component): string {
  return `cert-manager-${component === "solver" ? "acmesolver" : component}`;
}

/** @internal The five images, put together as the chart does it. */
export function imagesOf(values: ChartValues, version: string): Image[] {
  const { imageRegistry = OFFICIAL_HOST, imageNamespace = OFFICIAL_PATH } = values;
  return COMPONENTS.map((component) => {
    const [key] = valuesPath(component);
    const { registry, repository, name, tag, digest } =
      ((key ? values[key] : values) as WorkloadValues | undefined)?.image ?? {};
    const path = repository ? [repository] : [imageRegistry, imageNamespace, name ?? imageName(component)];
    const reference = `${tag ? `:${tag}` : digest ? "" : `:${version}`}${digest ? `@${digest}` : ""}`;
    return {
      component,
      source: `${OFFICIAL_HOST}/${OFFICIAL_PATH}/${imageName(component)}${reference}`,
      target: [registry, ...path].filter(Boolean).join("/") + reference,
    };
  });
}
