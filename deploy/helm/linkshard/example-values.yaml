# A start for your own values. With these, the chart gives the same objects as k8s/overlays/production.
baseUrl: https://go.example.com
trustedProxies: [10.0.0.0/16]
mysql:
  url: jdbc:mysql://mysql.example.com:3306/linkshard?sslMode=VERIFY_IDENTITY
redis:
  url: rediss://redis.example.com:6380
kafka:
  bootstrapServers: kafka.example.com:9093
settings:
  LINK_DEFAULT_TTL: 730d
  SPRING_KAFKA_SECURITY_PROTOCOL: SASL_SSL
  SPRING_KAFKA_PROPERTIES_SASL_MECHANISM: SCRAM-SHA-512
images:
  create: registry.example.com/linkshard-create
  redirect: registry.example.com/linkshard-redirect
ingress:
  className: traefik
  tlsSecret: go-example-com-tls
  shortDomains:
    - {host: win.example.org, tlsSecret: win-example-org-tls}
