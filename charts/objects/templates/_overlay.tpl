{{- /*
Writes the fields of .ours into .live, and their names into .names. A null removes a field, and so does a name in .before
that .ours no longer has. A list is one field.
*/}}
{{- define "overlay" }}
{{- range $key, $_ := .before }}
{{- if not (hasKey $.ours $key) }}{{ $_ := unset $.live $key }}{{ end }}
{{- end }}
{{- range $key, $value := .ours }}
{{- if kindIs "invalid" $value }}
{{- $_ := unset $.live $key }}
{{- else }}
{{- $_ := set $.names $key dict }}
{{- if kindIs "map" $value }}
{{- if not (kindIs "map" (get $.live $key)) }}{{ $_ := set $.live $key dict }}{{ end }}
{{- $before := get $.before $key | default dict }}
{{- include "overlay" (dict "live" (get $.live $key) "ours" $value "before" $before "names" (get $.names $key)) }}
{{- else }}
{{- $_ := set $.live $key $value }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
