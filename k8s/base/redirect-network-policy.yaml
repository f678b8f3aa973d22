# Redirect nodes call the API pods.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: redirect
spec:
  podSelector:
    matchExpressions:
      - {key: app.kubernetes.io/component, operator: In, values: [redirect]}
  policyTypes: [Egress]
  egress:
    - to:
        - podSelector:
            matchLabels: {app.kubernetes.io/component: api}
      ports:
        - port: 8081
