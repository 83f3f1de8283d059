{{- range $object := .Values.objects }}
{{- if $.Values.watch }}
{{- /* Helm replaces a watched object whole, which undoes edits. Starting from the live one keeps what others added. */}}
{{- $live := dict }}
{{- if $.Release.IsUpgrade }}
{{- $live = lookup .apiVersion .kind (.metadata.namespace | default "") .metadata.name | deepCopy }}
{{- end }}
{{- $metadata := pick ($live.metadata | default dict) "labels" "annotations" "finalizers" "ownerReferences" }}
{{- $live = set (omit $live "status") "metadata" $metadata }}
{{- $record := "cdktf-gke-platform/fields" }}
{{- $names := dict }}
{{- $before := dig "annotations" $record "{}" $metadata | fromJson }}
{{- $ours := mergeOverwrite (deepCopy $object.metadata) (deepCopy $.Values.watch) }}
{{- include "overlay" (dict "live" $live "ours" (set (deepCopy $object) "metadata" $ours) "before" $before "names" $names) }}
{{- $_ := set $metadata.annotations $record (toJson $names) }}
{{- $object = $live }}
{{- end }}
---
{{ toJson $object }}
{{- end }}
