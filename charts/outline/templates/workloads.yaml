{{- range $component := list "controller" "webhook" "cainjector" "startupapicheck" }}
{{- $isController := eq $component "controller" }}
{{- $own := ternary $.Values (get $.Values $component) $isController }}
{{- if or $isController (ne (toString $own.enabled) "false") }}
{{- $name := ternary $.Release.Name (printf "%s-%s" $.Release.Name $component) $isController }}
{{- $app := ternary "cert-manager" $component $isController }}
{{- $selector := dict "app.kubernetes.io/name" $app "app.kubernetes.io/instance" $.Release.Name "app.kubernetes.io/component" $component }}
{{- $labels := merge (dict "app" $app) $selector }}
{{- $repository := ($own.image).repository | default (printf "quay.io/jetstack/cert-manager-%s" $component) }}
{{- $hardened := dict "allowPrivilegeEscalation" false "capabilities" (dict "drop" (list "ALL")) }}
{{- $container := dict "name" $component "image" (printf "%s:%s" $repository $.Chart.Version) "resources" ($own.resources | default dict) "securityContext" $hardened }}
{{- $_ := set $container "ports" (list (dict "name" "https" "containerPort" ($own.securePort | default 10250))) }}
{{- $spec := dict "serviceAccountName" $name "containers" (list $container) "securityContext" (dict "runAsNonRoot" true "seccompProfile" (dict "type" "RuntimeDefault")) }}
{{- $spec = merge $spec (pick $own "nodeSelector" "tolerations" "affinity" "topologySpreadConstraints" "hostNetwork") (pick $.Values.global "priorityClassName" "imagePullSecrets") }}
{{- $pod := dict "metadata" (dict "labels" (merge dict $labels ($own.podLabels | default dict)) "annotations" ($own.podAnnotations | default dict)) "spec" $spec }}
---
apiVersion: v1
kind: ServiceAccount
metadata: {{ dict "name" $name "annotations" (omit (($own.serviceAccount).annotations | default dict) "helm.sh/hook") | toJson }}
---
{{- if eq $component "startupapicheck" }}
{{- $_ := set $spec "restartPolicy" "OnFailure" }}
apiVersion: batch/v1
kind: Job
metadata: {{ dict "name" $name "labels" $labels "annotations" (merge (dict "helm.sh/hook-delete-policy" "before-hook-creation,hook-succeeded") $own.jobAnnotations) | toJson }}
spec: {{ dict "template" $pod | toJson }}
{{- else }}
apiVersion: apps/v1
kind: Deployment
metadata: {{ dict "name" $name "labels" $labels "annotations" ($own.deploymentAnnotations | default dict) | toJson }}
spec: {{ dict "replicas" (dig "replicaCount" 1 (pick $own "replicaCount")) "strategy" ($own.strategy | default dict) "selector" (dict "matchLabels" $selector) "template" $pod | toJson }}
{{- if ($own.podDisruptionBudget).enabled }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: {{ $name }} }
spec: {{ merge (dict "selector" (dict "matchLabels" $selector)) (omit $own.podDisruptionBudget "enabled") | toJson }}
{{- end }}
{{- end }}
{{- if eq $component "webhook" }}
---
apiVersion: v1
kind: Service
metadata: {{ dict "name" $name "labels" $labels | toJson }}
spec: {{ dict "selector" $selector "ports" (list (dict "name" "https" "port" 443 "targetPort" "https")) | toJson }}
{{- end }}
{{- end }}
{{- end }}
