import { Release } from "@cdktf/provider-helm/lib/release";
import { ResourceQuotaV1 } from "@cdktf/provider-kubernetes/lib/resource-quota-v1";
import type { Construct } from "constructs";
import { dependOn } from "../core/dependencies";
import { encodeExpression, encodeValues } from "../core/encode";
import { problem, type Problems, under } from "../core/findings";
import { hidesStructure, holdsToken, isToken, known } from "../core/tokens";
import { listOf } from "../core/wording";
import type { ICluster } from "../kubernetes/cluster";
import { ClusterAccess } from "../kubernetes/cluster-access";
import { type DriftWatch, REPAIR_ANNOTATION, repairStamp } from "../kubernetes/drift-watch";
import type { Namespace } from "../kubernetes/namespace";
import { helmTextProblems, RELEASE_DEFAULTS } from "../kubernetes/release";
import { admissionProblems } from "./admission-rules";
import { type ChartSource, chartSource } from "./chart-source";
import { chartValues, type ControllerNeeds, mergeValues } from "./chart-values";
import {
  CHART_KINDS,
  COMPONENT_LABEL,
  DEFAULT_VERSION,
  DEPLOYMENTS,
  minorOf,
  RELEASE_NAME,
  SUPPORTED_VERSIONS,
} from "./components";
import { type Image, imageProblems, imagesOf } from "./images";
import type { Installation, IssuerSummary } from "./installation";
import type { CertManagerSettings } from "./options";
import { providePullSecrets } from "./pull-secrets";
import type { ChartValues } from "./raw-values";
import { valueProblems } from "./value-rules";
import { chartWorkloads, type ComponentWorkload } from "./workloads";

/** Long enough for an autoscaler to add a node and pull the images. */
const WAIT_SECONDS = 900;
const CHART_OBJECTS = { services: 3, "deployments.apps": 3, "jobs.batch": 1, secrets: 2 };

function usesGatewayApi({ config, extraArgs }: ChartValues = {}): boolean {
  const byFlag = known(extraArgs)?.some((arg): boolean => /^--enable-gateway-api(=true)?$/.test(arg));
  return Boolean(config?.enableGatewayAPI || config?.gatewayAPI?.enabled || byFlag);
}

/** cert-manager from its Helm chart. */
export class HelmInstallation implements Installation {
  readonly resource: Release;
  private readonly source: ChartSource;
  private readonly cluster: ICluster;

  constructor(
    scope: Construct,
    private readonly settings: CertManagerSettings,
    private readonly namespace: Namespace,
    private readonly needs: ControllerNeeds,
  ) {
    const cluster = (this.cluster = namespace.cluster);
    const access = ClusterAccess.of(scope, cluster);
    const { chart, version } = (this.source = chartSource(scope, settings.chart, settings.version));
    this.resource = new Release(scope, "release", {
      ...RELEASE_DEFAULTS,
      provider: access.helm,
      name: RELEASE_NAME,
      namespace: namespace.name,
      chart,
      version,
      values: [...this.documents().map(encodeValues), this.watchValues(access.drift)],
      timeout: WAIT_SECONDS,
      // The pods, the check and a rollback each have that long.
      timeouts: { create: "50m", update: "50m" },
    });
    const grants = new Set(this.images().map(({ target }) => cluster.grantImagePull?.(target)));
    dependOn(this.resource, access.ready, namespace.resource, namespace.quota, namespace.limitRange, ...grants);

    dependOn(this.resource, ...providePullSecrets(namespace, settings));
    if (usesGatewayApi(settings.values)) cluster.enableGatewayApi?.();
    if (namespace.options.isolation) {
      dependOn(this.resource, namespace.allowIngress("allow-webhook", { [COMPONENT_LABEL]: "webhook" }, "https"));
    }
    const priorityClass = settings.values?.global?.priorityClassName;
    if (priorityClass && (priorityClass.startsWith("system-") || isToken(priorityClass))) {
      // GKE admits the system priorities only where a quota names them.
      const matchExpression = [{ scopeName: "PriorityClass", operator: "In", values: [priorityClass] }];
      const spec = { hard: { pods: "1k" }, scopeSelector: { matchExpression } };
      dependOn(
        this.resource,
        new ResourceQuotaV1(scope, "priority-quota", { ...namespace.inside("critical-pods"), spec }),
      );
    }
  }

  workloads(): ComponentWorkload[] {
    return chartWorkloads(this.values(), this.settings, this.namespace.name);
  }

  images(): Image[] {
    return imagesOf(this.values(), this.source.version);
  }

  *problems(issuers: IssuerSummary): Problems {
    const { traits } = this.cluster;
    yield* this.source.problems;
    yield* this.versionProblems();
    yield* admissionProblems(this.namespace, this.workloads(), CHART_OBJECTS, []);
    if (isToken(this.settings.values)) return;
    yield* helmTextProblems(this.settings.values, ["values"]);
    yield* imageProblems(this.images(), traits.internet);
    const minor = minorOf(known(this.source.version) ?? DEFAULT_VERSION);
    const values = { raw: this.settings.values ?? {}, merged: this.values() };
    yield* under(
      ["values"],
      valueProblems({ ...values, ...issuers, ...this.needs, minor, traits, namespace: this.namespace.name }),
    );
  }

  private ownValues(): ChartValues {
    return chartValues(this.settings, this.cluster, this.namespace.name, this.needs);
  }

  /** With the user's raw values over ours. */
  private values(): ChartValues {
    return mergeValues(this.ownValues(), this.settings.values);
  }

  /** Where a token may stand for a map, only Helm can do the merge. */
  private documents(): (() => unknown)[] {
    const { values } = this.settings;
    const isOpaque = holdsToken(values) || hidesStructure(this.settings);
    return values && isOpaque ? [() => this.ownValues(), () => values] : [() => this.values()];
  }

  /** Makes the deploy upgrade the release when a Deployment or a CRD is gone. Helm then creates it again. */
  private watchValues(drift: DriftWatch): string {
    const values = this.values();
    const { namespace, crds, cainjector } = values;
    const deployments = drift.objects({
      apiVersion: "apps/v1",
      kind: "Deployment",
      namespace: known(namespace) || this.namespace.name,
      labelSelector: `app.kubernetes.io/instance=${RELEASE_NAME}`,
    });
    const ofComponent = (name: string): string =>
      `[for it in ${deployments} : it if try(it.metadata.labels["${COMPONENT_LABEL}"], "") == "${name}"]`;
    // What the chart may have been told to leave out cannot be missed.
    const hasInjector = ![values, cainjector].some(isToken) && (cainjector?.enabled ?? true) === true;
    const expected = DEPLOYMENTS.filter((name) => name !== "cainjector" || hasInjector);
    const checks = [
      ...expected.map((name) => `length(${ofComponent(name)}) > 0`),
      ...(crds?.enabled === true ? [drift.serves(CHART_KINDS)] : []),
    ];
    const stamp = repairStamp(checks.join(" && "), `${ofComponent("controller")}[0]`);
    return encodeExpression(() => `jsonencode({ deploymentAnnotations = { "${REPAIR_ANNOTATION}" = ${stamp} } })`);
  }

  private *versionProblems(): Problems {
    const version = known(this.source.version);
    if (!version) return;
    const supported = SUPPORTED_VERSIONS[minorOf(version)];
    if (!supported) {
      const minors = listOf(Object.keys(SUPPORTED_VERSIONS));
      yield problem(
        "unsupported-version",
        ["version"],
        `${version} is not supported; ${minors} are. Write ${DEFAULT_VERSION}.`,
      );
      return;
    }
    const kubernetes = minorOf(known(this.cluster.traits.version) ?? "");
    const minor = Number(kubernetes.split(".")[1]);
    if (minor < supported[0] || minor > supported[1]) {
      const message = `cert-manager ${version} supports Kubernetes 1.${supported[0]} to 1.${supported[1]}, not ${kubernetes}. Change one of the versions.`;
      yield problem("version-skew", ["version"], message);
    }
  }
}
