# For managed MySQL, Redis and Kafka. Put your own values here, in settings.env and in hosts.yaml.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: linkshard
resources:
  - ../../base
# components:
#   - ../../components/persistent-spool
#   - ../../components/prometheus-operator
images:
  - {name: linkshard-create, newName: registry.example.com/linkshard-create}
  - {name: linkshard-redirect, newName: registry.example.com/linkshard-redirect}
configMapGenerator:
  - name: settings
    behavior: merge
    envs: [settings.env]
patches:
  - path: hosts.yaml
    target: {kind: Ingress}
  - path: trusted-proxies.yaml
    target: {kind: Deployment|StatefulSet}
  - target: {kind: HorizontalPodAutoscaler, name: redirect}
    patch: |-
      - {op: replace, path: /spec/minReplicas, value: 3}
