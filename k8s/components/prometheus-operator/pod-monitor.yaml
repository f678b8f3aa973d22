apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: linkshard
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: linkshard
  podMetricsEndpoints:
    - port: management
      path: /actuator/prometheus
      interval: 15s
      relabelings:
        - sourceLabels: [__meta_kubernetes_pod_label_app_kubernetes_io_component]
          targetLabel: job
          replacement: linkshard-$1
        - sourceLabels: [__meta_kubernetes_pod_name]
          targetLabel: instance
