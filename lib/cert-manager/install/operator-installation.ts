import type { Release } from "@cdktf/provider-helm/lib/release";
import type { Construct } from "constructs";
import { finding, type Finding, type Findings, type Path } from "../../core/findings/findings";
import { known } from "../../core/findings/view";
import type { ICluster } from "../../kubernetes/cluster/cluster";
import { CustomObjects, type KubernetesObject } from "../../kubernetes/helm/custom-objects";
import { podIn } from "../../kubernetes/helm/pod-values";
import { parseQuantity } from "../../kubernetes/quantity";
import { declareWorkloads } from "../../kubernetes/scheduling/placement";
import { type DeclaredWorkload, requestsOf } from "../../kubernetes/scheduling/workload";
import { DEFAULT_NAMESPACE, DEPLOYMENTS, minorOf } from "../components";
import type { Image } from "./images";
import type { Installation } from "./installation";
import { componentScheduling, schedulingOf } from "./scheduling";
import type { InstallSettings } from "./settings";
import { podLabels } from "./workloads";

const CHART_ONLY = ["version", "chart", "imageRegistry", "imagePullSecrets", "values", "startupapicheck"] as const;
const LEAST_MINOR = 15;
const LEAST_MINOR_FOR_REPLICAS = 18;

export const OPERATOR_OBJECT = { apiVersion: "operator.openshift.io/v1alpha1", kind: "CertManager", name: "cluster" };

const unsupported = (path: Path, message: string): Finding => finding("operator-unsupported", path, message);

/** Settings for a cert-manager that Red Hat's operator runs. The operator and its object are there beforehand. */
export class OperatorInstallation implements Installation {
  readonly resource: Release;

  constructor(
    scope: Construct,
    private readonly settings: InstallSettings,
    private readonly cluster: ICluster,
  ) {
    const objects = new CustomObjects(scope, "operator", { cluster, releaseNamespace: DEFAULT_NAMESPACE, adopt: true });
    objects.add(() => this.object());
    this.resource = objects.release;
    if (settings.enabled) declareWorkloads(scope, cluster, () => this.workloads());
  }

  private workloads(): DeclaredWorkload[] {
    return DEPLOYMENTS.map((name) => {
      const { nodeSelector, tolerations } = componentScheduling(this.settings, name, this.cluster);
      const { resources = {}, replicas } = this.settings[name] ?? {};
      return {
        name,
        namespace: DEFAULT_NAMESPACE,
        labels: podLabels(name),
        nodeSelector,
        tolerations,
        replicas: known(replicas) ?? 1,
        resources,
        requests: requestsOf(resources),
        scheduling: schedulingOf(this.settings, name),
        opaque: !podIn({ nodeSelector, tolerations }),
      };
    });
  }

  /** The operator's catalogue decides them. */
  images(): Image[] {
    return [];
  }

  *findings(): Findings {
    const { settings } = this;
    if (this.cluster.workloadIdentity) {
      yield unsupported(
        ["installer"],
        "The operator runs on OpenShift, and this is a GKE cluster. Remove `installer`.",
      );
    }
    if (settings.namespace !== DEFAULT_NAMESPACE) {
      yield unsupported(
        ["namespace"],
        `The operator runs cert-manager in \`${DEFAULT_NAMESPACE}\`. Remove \`namespace\`.`,
      );
    }
    for (const key of CHART_ONLY.filter((each) => settings[each] !== undefined)) {
      yield unsupported([key], `The operator has no setting for \`${key}\`. Remove it.`);
    }
    const minor = Number(minorOf(known(settings.operatorVersion) ?? "").split(".")[1]);
    if (minor < LEAST_MINOR) {
      yield unsupported(
        ["operatorVersion"],
        `Operator ${settings.operatorVersion} cannot set scheduling. Upgrade to 1.${LEAST_MINOR} or later.`,
      );
    }
    const schedulings = new Map(
      DEPLOYMENTS.map((name) => schedulingOf(settings, name)).map(({ given, path }) => [given, path]),
    );
    for (const [given, path] of schedulings) {
      for (const key of (["affinity", "topologySpreadConstraints"] as const).filter((each) => given[each])) {
        yield unsupported(
          [...path, key],
          `The operator takes only \`nodeSelector\` and \`tolerations\`. Remove \`${key}\`.`,
        );
      }
    }
    for (const name of DEPLOYMENTS) yield* this.deploymentFindings(name, minor);
  }

  private *deploymentFindings(name: (typeof DEPLOYMENTS)[number], minor: number): Findings {
    const { replicas, resources } = this.settings[name] ?? {};
    const since = `The operator takes \`replicas\` from 1.${LEAST_MINOR_FOR_REPLICAS} on.`;
    if (replicas !== undefined && minor < LEAST_MINOR_FOR_REPLICAS) {
      yield unsupported([name, "replicas"], `${since} Remove it, or upgrade the operator.`);
    } else if (replicas !== undefined && Number.isNaN(minor)) {
      yield finding("version-skew", [name, "replicas"], `${since} Write \`operatorVersion\` to have that checked.`);
    }
    for (const kind of ["requests", "limits"] as const) {
      for (const [resource, amount] of Object.entries(known(resources?.[kind]) ?? {})) {
        if (/^(cpu|memory)$/.test(resource) && parseQuantity(amount) !== 0) continue;
        const message = `The operator takes only cpu and memory, above zero. Remove \`${resource}: ${amount}\`.`;
        yield unsupported([name, "resources", kind, resource], message);
      }
    }
  }

  private object(): KubernetesObject {
    const configs = this.workloads().map<[string, object]>(({ name, nodeSelector, tolerations }) => {
      // The maps stay, since Helm would remove them with the fields that others have put there.
      if (this.settings.enabled === false) return [`${name}Config`, { overrideScheduling: { nodeSelector: {} } }];
      const { replicas, resources } = this.settings[name as (typeof DEPLOYMENTS)[number]] ?? {};
      const overrideScheduling = { nodeSelector, tolerations: tolerations?.length ? tolerations : undefined };
      return [`${name}Config`, { overrideScheduling, overrideReplicas: replicas, overrideResources: resources }];
    });
    const { name, ...type } = OPERATOR_OBJECT;
    // The object is the operator's, so it outlives our release.
    const metadata = { name, annotations: { "helm.sh/resource-policy": "keep" } };
    return { ...type, metadata, spec: Object.fromEntries(configs) };
  }
}
