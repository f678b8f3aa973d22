# The api role calls the identity provider and the mail server, and the jobs role webhook receivers.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: outbound
spec:
  podSelector:
    matchExpressions:
      - {key: app.kubernetes.io/component, operator: In, values: [api, jobs]}
  policyTypes: [Egress]
  egress:
    - ports:
        - port: 80
        - port: 443
        - port: 465
        - port: 587
