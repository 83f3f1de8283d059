{{- $manifest := list }}
{{- range .Values.objects }}
{{- $manifest = append $manifest (toJson .) }}
{{- end }}
{{- $text := join "\n---\n" $manifest }}
{{- /* Helm reads the result as YAML, which refuses or rewrites these characters unless they are escaped. */}}
{{- range concat (untilStep 127 160 1) (list 65279 65534 65535) }}
{{- $text = replace (printf "%c" .) (printf "\\u%04x" .) $text }}
{{- end }}
{{ $text }}
