apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: redirect
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: redirect}
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 60}
  behavior:
    scaleDown:
      stabilizationWindowSeconds: 900
      policies:
        - {type: Pods, value: 1, periodSeconds: 120}
