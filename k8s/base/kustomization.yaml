# An overlay adds the servers' addresses. The Secret named linkshard is the operator's: see docs/deployment.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: linkshard
resources:
  - analytics-deployment.yaml
  - analytics-disruption-budget.yaml
  - api-autoscaler.yaml
  - api-deployment.yaml
  - api-disruption-budget.yaml
  - api-service.yaml
  - common-network-policy.yaml
  - ingress.yaml
  - jobs-deployment.yaml
  - mysql-network-policy.yaml
  - namespace.yaml
  - outbound-network-policy.yaml
  - public-network-policy.yaml
  - redirect-autoscaler.yaml
  - redirect-deployment.yaml
  - redirect-disruption-budget.yaml
  - redirect-network-policy.yaml
  - redirect-service.yaml
labels:
  - pairs:
      app.kubernetes.io/name: linkshard
    includeSelectors: true
patches:
  - path: pods.yaml
    target: {kind: Deployment}
configMapGenerator:
  - name: settings
    literals:
      - LINK_LOG_FORMAT=json
      - LINK_CREATE_URL=http://api:8081
images:
  - {name: linkshard-create, newTag: 0.1.0}
  - {name: linkshard-redirect, newTag: 0.1.0}
