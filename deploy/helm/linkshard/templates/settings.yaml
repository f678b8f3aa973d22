{{- $named := dict
  "LINK_LOG_FORMAT" "json"
  "LINK_CREATE_URL" "http://api:8081"
  "LINK_BASE_URL" .Values.baseUrl
  "LINK_TRUSTED_PROXIES" (join "," .Values.trustedProxies)
  "LINK_MYSQL_URL" .Values.mysql.url
  "LINK_MYSQL_USERNAME" .Values.mysql.username
  "LINK_REDIS_URL" .Values.redis.url
  "LINK_KAFKA_BOOTSTRAP_SERVERS" .Values.kafka.bootstrapServers
  "LINK_KAFKA_REPLICATION_FACTOR" (toString .Values.kafka.replicationFactor) -}}
{{- with .Values.clickhouse }}
{{- if .url }}
{{- $_ := set $named "LINK_CLICKHOUSE_URL" .url }}
{{- $_ = set $named "LINK_CLICKHOUSE_DATABASE" .database }}
{{- $_ = set $named "LINK_CLICKHOUSE_USERNAME" .username }}
{{- $_ = set $named "LINK_CLICKHOUSE_CLUSTER" .cluster }}
{{- if .caSecret }}
{{- $_ = set $named "LINK_CLICKHOUSE_CA_CERTIFICATE" "/etc/linkshard/clickhouse/ca.crt" }}
{{- end }}
{{- end }}
{{- end -}}
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  labels: {{- include "linkshard.labels" "" | nindent 4 }}
data: {{- toYaml (merge (deepCopy .Values.settings) $named) | nindent 2 }}
