{{- if or .Values.crds.enabled .Values.installCRDs }}
{{- range $kind := list "Certificate" "CertificateRequest" "Issuer" "ClusterIssuer" "Order" "Challenge" }}
{{- $group := ternary "acme.cert-manager.io" "cert-manager.io" (has $kind (list "Order" "Challenge")) }}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: {{ lower $kind }}s.{{ $group }}
  annotations: {{ ternary (dict "helm.sh/resource-policy" "keep") dict (eq $.Values.crds.keep true) | toJson }}
spec:
  group: {{ $group }}
  scope: {{ ternary "Cluster" "Namespaced" (eq $kind "ClusterIssuer") }}
  names: { kind: {{ $kind }}, plural: {{ lower $kind }}s }
  versions:
    - name: v1
      served: true
      storage: true
      subresources: { status: {} }
      schema: { openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true } }
{{- end }}
{{- end }}
