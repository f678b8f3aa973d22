{{- with .Values.ingress }}
{{- if .enabled }}
{{- $main := dict "host" (urlParse $.Values.baseUrl).hostname "tlsSecret" .tlsSecret "api" true }}
{{- $domains := prepend .shortDomains $main }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: linkshard
  labels: {{- include "linkshard.labels" "" | nindent 4 }}
  {{- with .annotations }}
  annotations: {{ toJson . }}
  {{- end }}
spec:
  {{- with .className }}
  ingressClassName: {{ . }}
  {{- end }}
  rules:
    {{- range $domains }}
    - host: {{ quote .host }}
      http:
        paths:
          {{- if .api }}
          {{- range list "/api/" "/create" "/console" "/console/" }}
          - path: {{ . }}
            pathType: {{ ternary "Prefix" "Exact" (hasSuffix "/" .) }}
            backend:
              service: {name: api, port: {name: http}}
          {{- end }}
          {{- end }}
          - path: /
            pathType: Prefix
            backend:
              service: {name: redirect, port: {name: http}}
    {{- end }}
  tls:
    {{- range $domains }}
    {{- if .tlsSecret }}
    - {hosts: [{{ quote .host }}], secretName: {{ .tlsSecret }}}
    {{- end }}
    {{- end }}
{{- end }}
{{- end }}
