# From any source, because a balancer outside the cluster may send straight to the pods.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: public
spec:
  podSelector:
    matchExpressions:
      - {key: app.kubernetes.io/component, operator: In, values: [redirect, api]}
  policyTypes: [Ingress]
  ingress:
    - ports:
        - port: http
