apiVersion: apps/v1
kind: Deployment
metadata: { name: {{ .Release.Name }} }
spec:
  selector: { matchLabels: { app: {{ .Release.Name }} } }
  template:
    metadata: { labels: { app: {{ .Release.Name }} }, annotations: { motd: {{ toJson .Values.motd }} } }
    spec: {{ merge (dict "containers" (list (dict "name" "web" "image" .Values.image))) .Values.server | toJson }}
{{- if .Values.job }}
---
apiVersion: batch/v1
kind: Job
metadata: { name: {{ .Release.Name }}-migrate, annotations: { helm.sh/hook: "post-install,post-upgrade" } }
spec:
  template:
    spec: { restartPolicy: Never, containers: [{ name: migrate, image: {{ toJson .Values.image }} }] }
{{- end }}
