# Maps the link.* settings of docs/configuration.md onto Spring's own.
spring:
  application.name: link-redirect-service
  main.banner-mode: "off"
  lifecycle.timeout-per-shutdown-phase: 15s
  web.resources.add-mappings: false
  netty.leak-detection: disabled
  kafka:
    bootstrap-servers: ${link.kafka.bootstrap-servers:}
    producer:
      acks: all
      batch-size: 64KB
      buffer-memory: 24MB
      compression-type: lz4
      properties:
        linger.ms: 100
        max.block.ms: 50
        enable.metrics.push: false

server:
  address: ${link.bind:0.0.0.0}
  port: ${link.port:8080}
  shutdown: graceful
  netty:
    # Longer than the usual balancers', so that they close first.
    idle-timeout: 11m

management:
  server:
    address: ${link.bind:0.0.0.0}
    port: ${link.management-port:9080}
  endpoints.web.exposure.include: health,prometheus
  endpoint.health:
    show-details: always
    probes.enabled: true
    group.readiness.include: readinessState,changeFollower
  health.diskspace.enabled: false

logging:
  level:
    # These repeat an outage many times a second, and the service reports it once itself.
    org.apache.kafka: error
    org.springframework.kafka: "off"
    io.lettuce: error
    # Its messages name visitors' addresses.
    reactor.netty: "off"
