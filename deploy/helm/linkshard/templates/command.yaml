{{- with .Values.maintenance.command }}
{{- if not $.Values.maintenance.enabled }}
{{- fail "maintenance.command needs maintenance.enabled: the create service must be stopped first" }}
{{- end }}
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ . }}
  labels: {{- include "linkshard.labels" "" | nindent 4 }}
  annotations:
    helm.sh/hook: post-install,post-upgrade
    helm.sh/hook-delete-policy: before-hook-creation
spec:
  backoffLimit: 0
  template:
    metadata:
      # The network policies let this component reach MySQL.
      labels: {{- include "linkshard.labels" "jobs" | nindent 8 }}
    spec:
      {{- include "linkshard.pod" $ | nindent 6 }}
      restartPolicy: Never
      containers:
        - {{ include "linkshard.container" (dict "root" $ "component" "jobs") | indent 10 | trim }}
          args: [{{ . }}]
      volumes: {{- include "linkshard.volumes" (dict "root" $ "component" "jobs") | nindent 8 }}
{{- end }}
