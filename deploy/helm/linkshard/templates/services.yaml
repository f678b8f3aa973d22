{{- range $component, $port := dict "redirect" 8080 "api" 8081 }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ $component }}
  labels: {{- include "linkshard.labels" "" | nindent 4 }}
spec:
  selector: {{- include "linkshard.labels" $component | nindent 4 }}
  ports:
    - {name: http, port: {{ $port }}, targetPort: http}
{{- end }}
