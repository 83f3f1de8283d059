import { finding, type Findings } from "../../core/findings/findings";
import { listOf } from "../../core/findings/wording";
import type { ChartProfile } from "./chart-profile";
import { registryHost } from "./registry-host";

const PUBLIC_REGISTRY =
  /(^|\.)(quay\.io|docker\.io|ghcr\.io|registry\.k8s\.io|public\.ecr\.aws|mcr\.microsoft\.com|registry\.redhat\.io|cgr\.dev|registry\.gitlab\.com)$/;

export function* imageFindings(
  images: ReturnType<ChartProfile["images"]>,
  internet: boolean | undefined,
  { path, remedy }: ChartProfile["mirror"],
): Findings {
  const outside = images.filter(([, image]) => PUBLIC_REGISTRY.test(registryHost(image)));
  if (outside.length === 0) return;
  const hosts = new Set(outside.map(([, image]) => registryHost(image)));
  const who = `${listOf(outside.map(([name]) => name))} would be pulled from ${listOf([...hosts])}`;
  if (internet === false) {
    yield finding("needs-internet", path, `With \`egress: none\` the nodes have no internet, and ${who}. ${remedy}`);
  } else if (outside.length < images.length) {
    yield finding("may-need-internet", ["values"], `The other images come from a mirror, but ${who}. ${remedy}`);
  }
}
