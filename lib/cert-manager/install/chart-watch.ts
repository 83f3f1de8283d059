import { known } from "../../core/findings/view";
import { encodeExpression } from "../../core/terraform/text";
import { isToken } from "../../core/terraform/tokens";
import { type DriftWatch, REPAIR_ANNOTATION, repairStamp } from "../../kubernetes/cluster/drift-watch";
import { CHART_KINDS, COMPONENT_LABEL, DEPLOYMENTS } from "../components";
import type { ChartValues } from "./raw-values";
import type { InstallSettings } from "./settings";

/** Values that make a deploy upgrade the release when a Deployment or a CRD is gone. Helm then creates it again. */
export function watchValues(
  drift: DriftWatch,
  values: ChartValues,
  { releaseName, asFound }: InstallSettings,
  releaseNamespace: string,
): string {
  const { namespace, crds, cainjector } = values;
  const deployments = drift.objects({
    apiVersion: "apps/v1",
    kind: "Deployment",
    namespace: known(namespace) || releaseNamespace,
    labelSelector: `app.kubernetes.io/instance=${releaseName}`,
  });
  const ofComponent = (name: string): string =>
    `[for it in ${deployments} : it if try(it.metadata.labels["${COMPONENT_LABEL}"], "") == "${name}"]`;
  // What the chart may have been told to leave out cannot be missed.
  const hasInjector = ![values, cainjector].some(isToken) && (cainjector?.enabled ?? true) === true;
  const expected = DEPLOYMENTS.filter((name) => name !== "cainjector" || hasInjector);
  const checks = [
    ...expected.map((name) => `length(${ofComponent(name)}) > 0`),
    ...(crds?.enabled === true || values.installCRDs === true ? [drift.serves(CHART_KINDS)] : []),
  ];
  const [intact, carrier] = [checks.join(" && "), `${ofComponent("controller")}[0]`];
  const stamped = `jsonencode({ deploymentAnnotations = { "${REPAIR_ANNOTATION}" = ${repairStamp(intact, carrier)} } })`;
  // A Deployment that we have only found gets no stamp until there is something to repair.
  const isUntouched = `${intact} && try(${carrier}.metadata.annotations["${REPAIR_ANNOTATION}"], null) == null`;
  return encodeExpression(() => (asFound ? `${isUntouched} ? "{}" : ${stamped}` : stamped));
}
