import { finding, type Findings } from "../../core/findings/findings";
import { known, type Unknown, UNKNOWN } from "../../core/findings/view";
import { listOf } from "../../core/findings/wording";
import { DEFAULT_VERSION, minorOf, SUPPORTED_VERSIONS } from "../components";

export function* versionFindings(version: string | Unknown, kubernetesVersion: string | Unknown | undefined): Findings {
  if (version === UNKNOWN) return;
  const supported = SUPPORTED_VERSIONS[minorOf(version)];
  if (!supported) {
    const minors = listOf(Object.keys(SUPPORTED_VERSIONS));
    yield finding(
      "unsupported-version",
      ["version"],
      `${version} is not supported; ${minors} are. Write ${DEFAULT_VERSION}.`,
    );
    return;
  }
  const kubernetes = minorOf(known(kubernetesVersion) ?? "");
  const minor = Number(kubernetes.split(".")[1]);
  if (minor < supported[0] || minor > supported[1]) {
    const message = `cert-manager ${version} supports Kubernetes 1.${supported[0]} to 1.${supported[1]}, not ${kubernetes}. Change one of the versions.`;
    yield finding("version-skew", ["version"], message);
  }
}
