{{- /*
A Job would need an image that every cluster can pull, and a provisioner a shell. So the template itself waits. It has no
way to sleep, and hashing stands in for that.
*/}}
{{- $deadline := add (now | unixEpoch) .Values.seconds }}
{{- range $name := .Values.crds }}
{{- range until 100000 }}
{{- $crd := lookup "apiextensions.k8s.io/v1" "CustomResourceDefinition" "" $name }}
{{- $established := false }}
{{- range dig "status" "conditions" list $crd }}
{{- if and (eq .type "Established") (eq .status "True") }}{{ $established = true }}{{ end }}
{{- end }}
{{- if $established }}{{ break }}{{ end }}
{{- if gt (now | unixEpoch | int64) $deadline }}
{{- fail (printf "The cluster still has no CRD %s. GKE installs it by itself, so deploy again later." $name) }}
{{- end }}
{{- range until 30 }}{{ $_ := bcrypt "pause" }}{{ end }}
{{- end }}
{{- end }}
