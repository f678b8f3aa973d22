# The chart runs Linkshard on your own MySQL, Redis and Kafka, one release to a namespace. See docs/deployment.md.

# What short links begin with, such as https://go.example.com. Required.
baseUrl: ""
# The networks of your ingress controller or balancer. Required: without them every visitor would be the balancer.
trustedProxies: []

mysql:
  # Such as jdbc:mysql://mysql.example.com:3306/linkshard?sslMode=VERIFY_IDENTITY. Required.
  url: ""
  username: linkshard
redis:
  # Such as rediss://redis.example.com:6380. Required.
  url: ""
kafka:
  # Such as kafka.example.com:9093. Required.
  bootstrapServers: ""
  replicationFactor: 3
# Optional: see docs/clickhouse.md. Its password is LINK_CLICKHOUSE_PASSWORD in existingSecret.
clickhouse:
  # With the port, such as https://clickhouse.example.com:8443. Empty for none.
  url: ""
  database: linkshard
  username: default
  # The cluster's name in ClickHouse's own settings. Empty for a single server.
  cluster: ""
  # A Secret whose ca.crt is the certificate authority to trust. Empty for the JVM's.
  caSecret: ""

# A Secret of yours, with the variables that k8s/generate-secrets prints. Every secret setting belongs in it.
existingSecret: linkshard

# Any other variable of docs/configuration.md, for both services.
settings: {}

images:
  create: linkshard-create
  redirect: linkshard-redirect
  # Empty for the chart's own version.
  tag: ""
  pullSecrets: []

ingress:
  enabled: true
  # Empty for the cluster's default class.
  className: ""
  annotations: {}
  # The Secret with the certificate of baseUrl's host.
  tlsSecret: ""
  # Further short domains, with redirects only: [{host: win.example.org, tlsSecret: win-example-org-tls}]
  shortDomains: []

redirect:
  minReplicas: 3
  maxReplicas: 20
  targetCpu: 60
  eventLoops: 2
  # Makes the nodes a StatefulSet, with each spool on a volume that outlives its pod.
  persistentSpool: false
  resources:
    requests: {cpu: "1", memory: 768Mi}
    limits: {memory: 768Mi}
api:
  minReplicas: 2
  maxReplicas: 6
  targetCpu: 70
  resources:
    requests: {cpu: 500m, memory: 1536Mi}
    limits: {memory: 1536Mi}
analytics:
  replicas: 2
  resources:
    requests: {cpu: 500m, memory: 1Gi}
    limits: {memory: 1Gi}
jobs:
  replicas: 1
  resources:
    requests: {cpu: 250m, memory: 1536Mi}
    limits: {memory: 1536Mi}

# For every pod, such as a private certificate authority's file.
extraVolumes: []
extraVolumeMounts: []

networkPolicies:
  enabled: true
  monitoringNamespace: monitoring
  # Redis and Kafka.
  serverPorts:
    - {port: 6379, endPort: 6380}
    - {port: 26379}
    - {port: 9092, endPort: 9098}
  mysqlPorts:
    - port: 3306
  # Webhook receivers, the identity provider and the mail server. The port of clickhouse.url is opened too.
  outboundPorts:
    - port: 80
    - port: 443
    - port: 465
    - port: 587

maintenance:
  # Stops the create service in all roles. Redirect nodes go on serving what they have.
  enabled: false
  # While it is stopped, runs restore, settle-shards or clickhouse-off as a Job.
  command: ""
