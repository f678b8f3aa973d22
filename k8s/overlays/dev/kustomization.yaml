# One pod of everything, with its own MySQL, Redis and Kafka, for a cluster on a laptop.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: linkshard-dev
resources:
  - ../../base
  - kafka-service.yaml
  - kafka.yaml
  - mysql-service.yaml
  - mysql.yaml
  - redis-service.yaml
  - redis.yaml
  - servers-network-policy.yaml
configMapGenerator:
  - name: settings
    behavior: merge
    literals:
      - LINK_BASE_URL=http://linkshard.localhost
      - LINK_MYSQL_URL=jdbc:mysql://mysql:3306/linkshard
      - LINK_REDIS_URL=redis://redis:6379
      - LINK_KAFKA_BOOTSTRAP_SERVERS=kafka:9092
      - LINK_KAFKA_REPLICATION_FACTOR=1
  - name: kafka
    envs: [kafka.env]
replicas:
  - {name: analytics, count: 1}
patches:
  - target: {kind: HorizontalPodAutoscaler}
    patch: |-
      - {op: replace, path: /spec/minReplicas, value: 1}
      - {op: replace, path: /spec/maxReplicas, value: 2}
  - target: {kind: Deployment, labelSelector: app.kubernetes.io/name=linkshard}
    patch: |-
      - {op: replace, path: /spec/template/spec/containers/0/resources/requests/cpu, value: 250m}
