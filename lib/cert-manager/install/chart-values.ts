import { known } from "../../core/findings/view";
import { isToken } from "../../core/terraform/tokens";
import type { ICluster } from "../../kubernetes/cluster/cluster";
import { pullSecretNames } from "../../kubernetes/helm/pull-secrets";
import { mergeValues } from "../../kubernetes/helm/values";
import { antiAffinityTerms } from "../../kubernetes/scheduling/capacity";
import { OS_LABEL } from "../../kubernetes/scheduling/model";
import { type ChartComponent, type Component, RELEASE_NAME, valuesPath } from "../components";
import type { ControllerOptions } from "../props";
import { imageName } from "./images";
import type { ChartValues, WorkloadValues } from "./raw-values";
import { defaultResources } from "./resources";
import { componentScheduling } from "./scheduling";
import { DEFAULT_REPLICAS } from "./schema";
import type { ControllerNeeds, InstallSettings } from "./settings";

const PUBLIC_RESOLVERS = "8.8.8.8:53,8.8.4.4:53";
/** The chart runs the check after an install only, but issuers must also wait for an upgraded webhook. */
const EVERY_DEPLOY = { "helm.sh/hook": "post-install,post-upgrade" };

export function valuesOf(values: ChartValues | undefined, component: ChartComponent): WorkloadValues {
  return known(component === "controller" ? values : values?.[component]) ?? {};
}

/** What the names of the chart's objects start with. */
export function fullName({ releaseName, values }: InstallSettings): string {
  const { fullnameOverride, nameOverride } = values ?? {};
  const name = nameOverride || RELEASE_NAME;
  return fullnameOverride || (releaseName.includes(name) ? releaseName : `${releaseName}-${name}`);
}

export function accountName(settings: InstallSettings, component: ChartComponent = "controller"): string {
  const { name, create } = valuesOf(settings.values, component).serviceAccount ?? {};
  return name || (create === false ? "default" : [fullName(settings), ...valuesPath(component)].join("-"));
}

function imageValues({ imageRegistry }: InstallSettings, component: Component): Pick<WorkloadValues, "image"> {
  return {
    image: imageRegistry ? { repository: `${imageRegistry.replace(/\/$/, "")}/${imageName(component)}` } : undefined,
  };
}

function workloadValues(settings: InstallSettings, component: ChartComponent, cluster: ICluster): WorkloadValues {
  const raw = valuesOf(settings.values, component);
  const pod = componentScheduling(settings, component, cluster);
  if (settings.asFound) {
    const { scheduling = settings.scheduling, resources, replicas } = (settings[component] ?? {}) as ControllerOptions;
    return {
      ...(scheduling && pod),
      ...imageValues(settings, component),
      resources,
      replicaCount: replicas,
    } as WorkloadValues;
  }
  const { nodeSelector = {} } = pod;
  const affinity = mergeValues(pod.affinity, raw.affinity) ?? undefined;
  // A default request could lie above a limit in the raw values.
  const resources =
    settings[component]?.resources ?? (raw.resources ? undefined : defaultResources(component, { affinity }, cluster));
  const common = {
    ...pod,
    ...imageValues(settings, component),
    nodeSelector: isToken(nodeSelector) ? nodeSelector : { [OS_LABEL]: null, ...nodeSelector },
    resources,
  } as WorkloadValues;
  if (component === "startupapicheck") {
    const hooks = { annotations: EVERY_DEPLOY };
    return { ...common, jobAnnotations: EVERY_DEPLOY, rbac: hooks, serviceAccount: hooks };
  }
  const oneEach = antiAffinityTerms({ affinity }).length > 0 || raw.hostNetwork === true;
  return {
    ...common,
    replicaCount: settings[component]?.replicas ?? DEFAULT_REPLICAS[component],
    // Unlike `minAvailable`, this lets a node drain whatever the number of replicas.
    podDisruptionBudget: {
      enabled: true,
      maxUnavailable: (raw.podDisruptionBudget?.minAvailable ?? null) === null ? 1 : undefined,
      unhealthyPodEvictionPolicy: "AlwaysAllow",
    },
    // Where pods exclude each other, a surge pod would wait for a node that may never come.
    strategy: oneEach && !raw.strategy ? { rollingUpdate: { maxSurge: 0, maxUnavailable: 1 } } : undefined,
  };
}

/** Our values. The user's raw ones go over them. */
export function chartValues(
  settings: InstallSettings,
  cluster: ICluster,
  namespace: string,
  needs: ControllerNeeds,
): ChartValues {
  const of = (component: ChartComponent): WorkloadValues => workloadValues(settings, component, cluster);
  // A private zone of the same name would hide the challenge's record from the nodes' own resolver.
  const checksPublicly = needs.identityAnnotations !== undefined && cluster.traits.internet !== false;
  return {
    ...of("controller"),
    webhook: of("webhook"),
    cainjector: of("cainjector"),
    startupapicheck: of("startupapicheck"),
    acmesolver: settings.imageRegistry ? imageValues(settings, "solver") : undefined,
    // The chart refuses both ways of asking for its CRDs at once.
    crds: settings.asFound ? undefined : { enabled: settings.values?.installCRDs !== true, keep: true },
    // The chart's default, kube-system, is closed to workloads on Autopilot.
    global: {
      leaderElection: settings.asFound ? undefined : { namespace },
      imagePullSecrets: pullSecretNames(settings.imagePullSecrets),
    },
    serviceAccount: needs.identityAnnotations && { annotations: needs.identityAnnotations },
    ...(checksPublicly && { dns01RecursiveNameservers: PUBLIC_RESOLVERS, dns01RecursiveNameserversOnly: true }),
    config: needs.gatewayApi
      ? {
          apiVersion: "controller.config.cert-manager.io/v1alpha1",
          kind: "ControllerConfiguration",
          enableGatewayAPI: true,
        }
      : undefined,
  };
}
