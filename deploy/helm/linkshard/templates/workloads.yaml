{{- range $component := list "redirect" "api" "analytics" "jobs" }}
{{- $own := get $.Values $component }}
{{- $node := eq $component "redirect" }}
{{- $stateful := and $node $own.persistentSpool }}
{{- $stopped := and $.Values.maintenance.enabled (not $node) }}
{{- $kind := ternary "StatefulSet" "Deployment" (eq $stateful true) }}
---
apiVersion: apps/v1
kind: {{ $kind }}
metadata:
  name: {{ $component }}
  labels: {{- include "linkshard.labels" "" | nindent 4 }}
spec:
  {{- if $stopped }}
  replicas: 0
  {{- else if $own.replicas }}
  replicas: {{ $own.replicas }}
  {{- end }}
  selector:
    matchLabels: {{- include "linkshard.labels" $component | nindent 6 }}
  minReadySeconds: 5
  {{- if $stateful }}
  serviceName: redirect
  podManagementPolicy: Parallel
  volumeClaimTemplates:
    - metadata: {name: spool}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 2Gi}
  {{- else }}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  progressDeadlineSeconds: 900
  {{- end }}
  template:
    metadata:
      labels: {{- include "linkshard.labels" $component | nindent 8 }}
      annotations:
        checksum/settings: {{ include (print $.Template.BasePath "/settings.yaml") $ | sha256sum }}
    spec:
      {{- include "linkshard.pod" $ | nindent 6 }}
      terminationGracePeriodSeconds: 60
      topologySpreadConstraints:
        {{- range list "topology.kubernetes.io/zone" "kubernetes.io/hostname" }}
        - topologyKey: {{ . }}
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: linkshard}
          matchLabelKeys: [app.kubernetes.io/component, pod-template-hash]
        {{- end }}
      containers:
        - {{ include "linkshard.container" (dict "root" $ "component" $component) | indent 10 | trim }}
          ports:
            {{- if $own.maxReplicas }}
            - {name: http, containerPort: {{ ternary 8080 8081 $node }}}
            {{- end }}
            - {name: management, containerPort: {{ ternary 9080 9081 $node }}}
          env:
            {{- if $node }}
            - {name: LINK_EVENT_LOOPS, value: {{ quote $own.eventLoops }}}
            - name: LINK_INTERNAL_SECRET
              valueFrom:
                secretKeyRef: {name: {{ $.Values.existingSecret }}, key: LINK_INTERNAL_SECRET}
            {{- range list "LINK_INTERNAL_OTHER_SECRET" "LINK_REDIS_PASSWORD" "SPRING_KAFKA_PROPERTIES_SASL_JAAS_CONFIG" }}
            - name: {{ . }}
              valueFrom:
                secretKeyRef: {name: {{ $.Values.existingSecret }}, key: {{ . }}, optional: true}
            {{- end }}
            {{- else }}
            - {name: LINK_ROLES, value: {{ $component }}}
            {{- end }}
          startupProbe:
            httpGet: {path: /actuator/health/liveness, port: management}
            periodSeconds: 1
            failureThreshold: 300
          livenessProbe:
            httpGet: {path: /actuator/health/liveness, port: management}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /actuator/health/readiness, port: management}
            periodSeconds: 2
            timeoutSeconds: 3
            failureThreshold: 5
          lifecycle:
            preStop:
              sleep: {seconds: 10}
      volumes:
        {{- include "linkshard.volumes" (dict "root" $ "component" $component) | nindent 8 }}
        {{- if and $node (not $stateful) }}
        - {name: spool, emptyDir: {sizeLimit: 2Gi}}
        {{- end }}
{{- if ne $component "jobs" }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ $component }}
  labels: {{- include "linkshard.labels" "" | nindent 4 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "linkshard.labels" $component | nindent 6 }}
{{- end }}
{{- if and $own.maxReplicas (not $stopped) }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: {{ $component }}
  labels: {{- include "linkshard.labels" "" | nindent 4 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: {{ $kind }}, name: {{ $component }}}
  minReplicas: {{ $own.minReplicas }}
  maxReplicas: {{ $own.maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: {{ $own.targetCpu }}}
  behavior:
    scaleDown:
      stabilizationWindowSeconds: 900
      policies:
        - {type: Pods, value: 1, periodSeconds: 120}
{{- end }}
{{- end }}
