import { finding, type Findings, type Path } from "../../core/findings/findings";
import { listOf } from "../../core/findings/wording";
import type { ChartProfile } from "./chart-profile";
import { registryHost } from "./registry-host";

const PUBLIC_REGISTRY =
  /(^|\.)(quay\.io|docker\.io|ghcr\.io|registry\.k8s\.io|public\.ecr\.aws|mcr\.microsoft\.com|registry\.redhat\.io|cgr\.dev|registry\.gitlab\.com)$/;

export const needsInternet = (image: string): boolean => PUBLIC_REGISTRY.test(registryHost(image));

/** The images that values name in the usual ways. One without a host may get it from elsewhere in the chart. */
function* imagesIn(value: unknown, path: Path): Iterable<readonly [Path, string]> {
  if (typeof value !== "object" || value === null) return;
  const { image, registry, repository } = value as Record<string, unknown>;
  const parts = /image$/i.test(String(path.at(-1))) ? [registry, repository] : [image];
  const reference = parts.filter((part) => typeof part === "string" && part).join("/");
  if (/^[^/]+\.[^/]+\//.test(reference)) yield [path, reference];
  for (const [key, inner] of Object.entries(value)) {
    yield* imagesIn(inner, [...path, Array.isArray(value) ? Number(key) : key]);
  }
}

/** For a chart without `images`, on nodes without the internet. */
export function* unlistedImageFindings(values: unknown): Findings {
  const outside = [...imagesIn(values, ["values"])].filter(([, image]) => needsInternet(image));
  for (const [path, image] of outside) {
    yield finding(
      "needs-internet",
      path,
      `With \`egress: none\` the nodes cannot pull ${image}. Name a copy in a mirror.`,
    );
  }
  if (outside.length > 0) return;
  const why = "With `egress: none` the nodes have no internet, and synth cannot see which images the chart runs.";
  yield finding(
    "may-need-internet",
    [],
    `${why} Point its \`values\` at a mirror, and list the copies under \`images\`.`,
  );
}

export function* imageFindings(
  images: ReturnType<ChartProfile["images"]>,
  internet: boolean | undefined,
  { path, remedy }: ChartProfile["mirror"],
): Findings {
  const outside = images.filter(([, image]) => needsInternet(image));
  if (outside.length === 0) return;
  const hosts = new Set(outside.map(([, image]) => registryHost(image)));
  const who = `${listOf(outside.map(([name]) => name))} would be pulled from ${listOf([...hosts])}`;
  if (internet === false) {
    yield finding("needs-internet", path, `With \`egress: none\` the nodes have no internet, and ${who}. ${remedy}`);
  } else if (outside.length < images.length) {
    yield finding("may-need-internet", ["values"], `The other images come from a mirror, but ${who}. ${remedy}`);
  }
}
