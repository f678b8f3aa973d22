# Only the create service calls MySQL.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: mysql
spec:
  podSelector:
    matchExpressions:
      - {key: app.kubernetes.io/component, operator: In, values: [api, analytics, jobs]}
  policyTypes: [Egress]
  egress:
    - ports:
        - port: 3306
