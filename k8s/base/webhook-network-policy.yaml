# Only the jobs role calls webhook receivers. It refuses private addresses itself, unless they are allowed by a setting.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: webhooks
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/component: jobs
  policyTypes: [Egress]
  egress:
    - ports:
        - port: 80
        - port: 443
