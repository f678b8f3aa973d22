# A patch for every Deployment of the base.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: every
spec:
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  minReadySeconds: 5
  # The first start makes several hundred tables, while the other pods wait on its lock in MySQL.
  progressDeadlineSeconds: 900
  template:
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # 10 s for the balancer to forget the pod, then its requests drain, then its clicks.
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: linkshard}
          matchLabelKeys: [app.kubernetes.io/component, pod-template-hash]
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: linkshard}
          matchLabelKeys: [app.kubernetes.io/component, pod-template-hash]
      containers:
        - name: service
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          # Start-up and liveness do not depend on MySQL, Redis or Kafka, so an outage restarts nothing.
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
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {}
