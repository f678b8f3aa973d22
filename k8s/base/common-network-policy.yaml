# Closes every pod but for scrapes from the monitoring namespace, and calls to DNS, Redis and Kafka.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: common
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: linkshard
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: monitoring}
      ports:
        - port: management
  egress:
    - ports:
        - {port: 53, protocol: UDP}
        - {port: 53, protocol: TCP}
        - {port: 6379, endPort: 6380}
        - {port: 26379}
        - {port: 9092, endPort: 9098}
