{{- define "linkshard.labels" -}}
app.kubernetes.io/name: linkshard
{{- with . }}
app.kubernetes.io/component: {{ . }}
{{- end }}
{{- end }}

{{/* What the pods of the services and of an operator's command have in common. */}}
{{- define "linkshard.pod" -}}
automountServiceAccountToken: false
enableServiceLinks: false
{{- with .Values.images.pullSecrets }}
imagePullSecrets: {{ toJson . }}
{{- end }}
securityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  seccompProfile: {type: RuntimeDefault}
{{- end }}

{{/* Takes the root context and a component's name. */}}
{{- define "linkshard.container" -}}
{{- $values := .root.Values -}}
{{- $node := eq .component "redirect" -}}
name: service
image: {{ ternary $values.images.redirect $values.images.create $node }}:{{ $values.images.tag | default .root.Chart.AppVersion }}
envFrom:
  - configMapRef: {name: settings}
  {{- if not $node }}
  - secretRef: {name: {{ $values.existingSecret }}}
  {{- end }}
resources: {{ toJson (get $values .component).resources }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
volumeMounts:
  - {name: tmp, mountPath: /tmp}
  {{- if $node }}
  - {name: spool, mountPath: /spool}
  {{- else if and $values.clickhouse.url $values.clickhouse.caSecret }}
  - {name: clickhouse-ca, mountPath: /etc/linkshard/clickhouse, readOnly: true}
  {{- end }}
  {{- range $values.extraVolumeMounts }}
  - {{ toJson . }}
  {{- end }}
{{- end }}

{{/* Takes the same. */}}
{{- define "linkshard.volumes" -}}
{{- $values := .root.Values -}}
- {name: tmp, emptyDir: {}}
{{- if and (ne .component "redirect") $values.clickhouse.url $values.clickhouse.caSecret }}
- name: clickhouse-ca
  secret:
    secretName: {{ quote $values.clickhouse.caSecret }}
    items: [{key: ca.crt, path: ca.crt}]
{{- end }}
{{- range $values.extraVolumes }}
- {{ toJson . }}
{{- end }}
{{- end }}
