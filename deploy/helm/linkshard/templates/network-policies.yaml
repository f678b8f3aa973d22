{{- with .Values.networkPolicies }}
{{- if .enabled }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: common
  labels: {{- include "linkshard.labels" "" | nindent 4 }}
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: linkshard}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: {{ .monitoringNamespace }}}
      ports:
        - port: management
  egress:
    - ports:
        - {port: 53, protocol: UDP}
        - {port: 53, protocol: TCP}
        {{- toYaml .serverPorts | nindent 8 }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: public
  labels: {{- include "linkshard.labels" "" | nindent 4 }}
spec:
  podSelector:
    matchExpressions:
      - {key: app.kubernetes.io/component, operator: In, values: [redirect, api]}
  policyTypes: [Ingress]
  ingress:
    - ports:
        - port: http
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: redirect
  labels: {{- include "linkshard.labels" "" | nindent 4 }}
spec:
  podSelector:
    matchExpressions:
      - {key: app.kubernetes.io/component, operator: In, values: [redirect]}
  policyTypes: [Egress]
  egress:
    - to:
        - podSelector:
            matchLabels: {{- include "linkshard.labels" "api" | nindent 14 }}
      ports:
        - port: 8081
{{- $policies := dict "mysql" .mysqlPorts "outbound" .outboundPorts }}
{{- with $.Values.clickhouse.url }}
{{- $_ := set $policies "clickhouse" (list (dict "port" (trimSuffix "/" . | splitList ":" | last | atoi))) }}
{{- end }}
{{- range $name, $ports := $policies }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ $name }}
  labels: {{- include "linkshard.labels" "" | nindent 4 }}
spec:
  podSelector:
    matchExpressions:
      - {key: app.kubernetes.io/component, operator: In, values: [api, {{ if eq $name "mysql" }}analytics, {{ end }}jobs]}
  policyTypes: [Egress]
  egress:
    - ports: {{ toJson $ports }}
{{- end }}
{{- end }}
{{- end }}
