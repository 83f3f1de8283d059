import { problem, type Problems } from "../core/findings";
import { listOf } from "../core/wording";
import { registryHost } from "../kubernetes/registry-host";
import { type Component, COMPONENTS, valuesPath } from "./components";
import type { ChartValues, WorkloadValues } from "./raw-values";

const OFFICIAL_HOST = "quay.io";
const OFFICIAL_PATH = "jetstack";
const PUBLIC_REGISTRY =
  /(^|\.)(quay\.io|docker\.io|ghcr\.io|registry\.k8s\.io|public\.ecr\.aws|mcr\.microsoft\.com|registry\.redhat\.io|cgr\.dev|registry\.gitlab\.com)$/;

export interface Image {
  readonly component: Component;
  /** Where the project publishes it. */
  readonly source: string;
  /** What the cluster pulls. */
  readonly target: string;
}

export function imageName(component: Component): string {
  return `cert-manager-${component === "solver" ? "acmesolver" : component}`;
}

/** The five images, put together as the chart does it. */
export function imagesOf(values: ChartValues, version: string): Image[] {
  const { imageRegistry = OFFICIAL_HOST, imageNamespace = OFFICIAL_PATH } = values;
  return COMPONENTS.map((component): Image => {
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

const hostOf = ({ target }: Image): string => registryHost(target);

export function* imageProblems(images: readonly Image[], internet: boolean | undefined): Problems {
  const outside = images.filter((image): boolean => PUBLIC_REGISTRY.test(hostOf(image)));
  if (outside.length === 0) return;
  const who = `${listOf(outside.map(({ component }): string => component))} would be pulled from ${listOf([...new Set(outside.map(hostOf))])}`;
  const remedy = "Copy the images that `gke-platform images` lists, and write `imageRegistry`, which moves all five.";
  if (internet === false) {
    yield problem(
      "needs-internet",
      ["imageRegistry"],
      `With \`egress: none\` the nodes have no internet, and ${who}. ${remedy}`,
    );
  } else if (outside.length < images.length) {
    yield problem("may-need-internet", ["values"], `The other images come from a mirror, but ${who}. ${remedy}`);
  }
}
