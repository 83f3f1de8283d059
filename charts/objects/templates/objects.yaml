{{- range $object := .Values.objects }}
{{- if $.Values.watch }}
{{- /* Helm replaces a watched object whole, which undoes edits. Starting from the live one keeps what others added. */}}
{{- $namespace := .metadata.namespace | default "" }}
{{- $live := lookup .apiVersion .kind $namespace .metadata.name | deepCopy }}
{{- $isForeign := and $live (ne (dig "metadata" "annotations" "meta.helm.sh/release-name" "" $live) $.Release.Name) }}
{{- if and $isForeign (not (has (printf "%s/%s/%s" .kind $namespace .metadata.name) $.Values.adopt)) }}
{{- fail (printf "The %s %s exists already, and is not this stack's. To take over what runs there, start from the config that `gke-platform import` prints." .kind (trimPrefix "/" (printf "%s/%s" $namespace .metadata.name))) }}
{{- end }}
{{- $metadata := pick ($live.metadata | default dict) "labels" "annotations" "finalizers" "ownerReferences" }}
{{- $live = set (omit $live "status") "metadata" $metadata }}
{{- $record := "cdktf-gke-platform/fields" }}
{{- $names := dict }}
{{- $before := ternary "{}" (dig "annotations" $record "{}" $metadata) (not (not $isForeign)) | fromJson }}
{{- $ours := mergeOverwrite (deepCopy $object.metadata) (deepCopy $.Values.watch) }}
{{- include "overlay" (dict "live" $live "ours" (set (deepCopy $object) "metadata" $ours) "before" $before "names" $names) }}
{{- $_ := set $metadata.annotations $record (toJson $names) }}
{{- $object = $live }}
{{- end }}
---
{{ toJson $object }}
{{- end }}
