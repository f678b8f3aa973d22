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
  {{- end }}
  {{- range $values.extraVolumeMounts }}
  - {{ toJson . }}
  {{- end }}
{{- end }}

{{- define "linkshard.volumes" -}}
- {name: tmp, emptyDir: {}}
{{- range .Values.extraVolumes }}
- {{ toJson . }}
{{- end }}
{{- end }}
