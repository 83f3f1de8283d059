/**
 * `malformed` and `error` stop synth. An `error` or a `warning` rests on a fact about the outside world,
 * so a user who knows better can acknowledge it.
 */
export type RuleKind = "malformed" | "error" | "warning";

/** Every finding's code. Users write these in `acknowledge`, so a code is never renamed. */
export const RULES = {
  "unreadable-file": ["malformed", "The file is missing, is not UTF-8, or is not one YAML or JSON document."],
  "limit-exceeded": ["malformed", "The file is past the limit on size, nesting, list length or alias expansion."],
  "extends-broken": ["malformed", "A base under `extends` is missing, or leads back to the file that names it."],
  "duplicate-key": ["malformed", "A map has the same key twice."],
  "unknown-key": ["malformed", "A key is not part of the format."],
  "invalid-value": ["malformed", "A value is missing, or has the wrong type, form or range."],
  "token-not-allowed": ["malformed", "A Terraform token stands for a value that decides which resources exist."],
  "conflicting-settings": ["malformed", "Two settings exclude each other, or one needs another."],
  "duplicate-name": ["malformed", "Two things of one kind, such as stacks or certificates, have one name."],
  "unknown-reference": ["malformed", "A name refers to something that is not defined, such as a pool or an issuer."],
  "no-effect": ["warning", "A setting does nothing in this config."],
  "acknowledgement-unused": ["warning", "An entry of `acknowledge` matches no finding."],
  "state-shared": ["malformed", "Two stacks keep their state in the same bucket under the same prefix."],
  "text-not-carried": [
    "error",
    "Terraform would normalize this text to form NFC, or Helm would refuse a control character in it.",
  ],

  "provider-ca": ["error", "A hand-wired provider has a CA that is encoded, plain text, missing or wrong."],
  "provider-missing": ["error", "A resource or provider names no cluster, so it would dial localhost."],
  "provider-version": ["error", "The google provider is too old to keep the token out of state."],
  "provider-outdated": ["warning", "The stack admits releases of the google provider that mishandle a cluster."],
  "token-in-state": ["warning", "A hand-wired provider reads its token from a data source."],
  "manifest-before-cluster": ["error", "A `kubernetes_manifest` is planned before its cluster exists."],
  "authorized-networks": ["error", "An IP endpoint has no authorized network, or one that GKE refuses."],
  "authorized-networks-doubtful": ["warning", "The authorized networks are examples, unreachable, or everyone."],
  "private-endpoint-unrouted": ["warning", "Nothing routes Terraform to the private endpoint of a new network."],

  "range-overlap": ["error", "Two address ranges overlap."],
  "range-unusable": ["error", "Google Cloud does not take this range, or this size, for this purpose."],
  "range-too-small": ["error", "The pod or node range cannot hold every pool at its maximum, plus upgrade surge."],
  "range-may-be-too-small": [
    "warning",
    "The pod or node range may run out before auto-provisioning reaches its limits.",
  ],
  "google-names-forwarded": ["error", "A forwarded domain would hide Google's APIs or registries."],
  "needs-internet": ["error", "An image or an ACME server is out of reach with `egress: none`."],
  "may-need-internet": ["warning", "An image or an ACME server may be out of reach."],

  "maintenance-window": ["error", "The window and its exclusions give GKE too little time."],
  "wrong-region": ["error", "A zone or a key lies outside the cluster's region."],
  "own-keys": ["warning", "Only some of the cluster's own CAs and signing keys are given."],
  "not-in-catalog": ["error", "Google Cloud has no such region, zone, machine type or role."],
  "catalog-doubtful": ["warning", "Google Cloud may lack this region, machine, GPU or version. It changes these."],
  "reserved-label": ["error", "Kubernetes, GKE or this library owns the label."],
  "reserved-taint": ["error", "GKE adds this taint by itself."],
  "machine-mismatch": ["error", "The machine type does not take this disk or GPU."],
  "gke-refuses": ["error", "GKE, or another Google service, refuses this setting beside the others."],
  "override-unknown": ["error", "The google provider that this package is tested with has no such attribute."],
  "override-has-key": ["error", "An override sets what a key of ours sets, so the rules and guards would not see it."],
  "provisioning-limits": ["warning", "The limits of auto-provisioning hold back the cluster's own pools."],
  "system-pods-unschedulable": ["error", "Every pool is tainted, so kube-dns and konnectivity cannot run."],
  "system-pods-doubtful": ["warning", "The cluster may have no node for kube-dns and konnectivity."],
  "generated-pool-name": ["error", "A selector names a pool by its GKE name, which is generated."],
  autopilot: ["error", "Autopilot rejects this selector, request or setting."],
  "autopilot-raises-requests": ["warning", "Autopilot raises, and bills, requests under its minimum."],

  unschedulable: ["error", "A workload would stay Pending."],
  "placement-unproved": ["warning", "Placement rests on nodes, labels or tokens that synth cannot see."],
  "node-pool-not-selectable": ["error", "The labels of a declared node group do not set it apart."],

  "reserved-namespace": ["error", "The namespace belongs to Kubernetes or GKE, and exists already."],
  "group-not-applied": ["error", "GKE ignores a Google group without `cluster.securityGroup`."],
  "kubernetes-refuses": ["error", "The API server refuses this quota, default limit or label."],
  "needs-workload-identity": ["error", "The setting needs Workload Identity, which this cluster or issuer lacks."],
  "pod-not-admitted": ["error", "A quota, a default limit or Pod Security rejects a chart's pods."],

  "unsupported-version": ["error", "The cert-manager version is not a supported one."],
  "version-skew": ["warning", "The versions of cert-manager, its operator and Kubernetes may not go together."],
  "chart-not-found": ["malformed", "The chart's path holds no chart, or one of another version."],
  "two-installs": ["error", "One cluster has two installs of cert-manager."],
  "value-unknown": ["error", "The chart rejects or ignores this raw value."],
  "value-harmful": ["error", "This raw value loses data or breaks the install."],
  "disruption-budget": ["error", "A disruption budget allows no eviction, or is invalid."],
  "webhook-unreachable": ["error", "The control plane cannot reach the webhook."],
  "operator-unsupported": ["error", "The OpenShift operator ignores or rejects this setting."],
  "prerequisite-unproved": ["warning", "A namespace, Secret or CRD that is not managed here must exist."],
  "secret-file-missing": ["warning", "A file that a Secret is filled from is not there. A plan needs it."],
  "secret-in-state": ["error", "A secret is written in the config, so Terraform would store and print it."],
  "kind-not-served": ["error", "An object's kind would not be there when Helm installs it."],
  "release-too-large": ["error", "A Helm release would not fit in its 1 MiB Secret."],

  "secret-shared": ["error", "Two certificates, issuers or entries of `secrets` write one Secret."],
  "renewal-loop": ["error", "`renewBefore` reaches the certificate's lifetime."],
  "renewal-doubtful": ["warning", "A certificate is renewed too often for its CA, or too late for its root."],
  "no-solver": ["error", "No solver of the issuer can prove a name."],
  "name-refused": ["error", "The CA will not take this name or key."],
  "name-doubtful": ["warning", "The CA, or a client, may not take this name, profile or usage."],
  "challenge-unanswered": ["warning", "Nothing on a new cluster would answer an HTTP-01 challenge."],
  "binding-missing": ["error", "The ACME server registers no account without an external account binding."],
  "gke-ingress-solver": ["error", "HTTP-01 through GKE's Ingress class gets another address."],
  "wrong-namespace": ["error", "An issuer, its Secret or a namespace is not where the certificate looks."],
} as const satisfies Record<string, readonly [RuleKind, string]>;

export type RuleCode = keyof typeof RULES;

export function kindOf(code: RuleCode): RuleKind {
  return RULES[code][0];
}
