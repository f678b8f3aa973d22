spring:
  application.name: link-create-service
  main.banner-mode: "off"
  jmx.enabled: false
  autoconfigure.exclude:
    - org.springframework.boot.security.autoconfigure.UserDetailsServiceAutoConfiguration
    - org.springframework.boot.validation.autoconfigure.ValidationAutoConfiguration
  lifecycle.timeout-per-shutdown-phase: 20s
  # Bodies are read as they came, whatever type a shell's curl gave them.
  mvc.formcontent.filter.enabled: false
  # Imports stream their own uploads once the caller is known; the container would spool anybody's to disk.
  servlet.multipart.enabled: false
  messages: {basename: console/messages, fallback-to-system-locale: false}
  thymeleaf:
    prefix: classpath:/console/templates/
    servlet.produce-partial-output-while-processing: false
  kafka:
    bootstrap-servers: ${link.kafka.bootstrap-servers}

server:
  address: ${link.bind:0.0.0.0}
  port: ${link.port:8081}
  # TrustedProxies alone decides whose forwarding headers are believed.
  forward-headers-strategy: none
  tomcat.use-relative-redirects: true
  tomcat.max-keep-alive-requests: -1
  # A burst of connections would otherwise overflow the queue, and each new client would wait a second for TCP to retry.
  tomcat.accept-count: 1024

management:
  server:
    address: ${link.bind:0.0.0.0}
    port: ${link.management-port:9081}
  endpoints.web.exposure.include: health,prometheus
  endpoint.health:
    probes.enabled: true
    group.readiness.include: readinessState,storage
  health.db.enabled: false
  observations.enable.spring.security: false

springdoc:
  # DocsController serves the description, in the api role only.
  enable-default-api-docs: false
  paths-to-match: /api/v1/**, /create
  default-produces-media-type: application/json
  override-with-generic-response: false

mybatis-plus:
  global-config:
    banner: false
    # A null field is written as NULL, so that an option can be cleared and each statement has one shape.
    db-config.insert-strategy: always
    db-config.update-strategy: always
  configuration:
    arg-name-based-constructor-auto-mapping: true
    local-cache-scope: statement

logging:
  pattern.correlation: "%replace([%X{requestId}] ){'^\\[\\] $',''}"
  level:
    com.baomidou: error
    # It repeats an outage at every request, which the service reports once itself.
    com.clickhouse: "off"
    com.zaxxer.hikari: error
    # It writes a stack trace at each try for a lock on a read-only server, which the service reports once itself.
    net.javacrumbs.shedlock: "off"
    org.apache.catalina: warn
    # At "info" it quotes a request line that it cannot parse, and clients of YOURLS put their key there.
    org.apache.coyote: warn
    org.apache.kafka: error
    org.springframework.kafka: warn
    org.flywaydb: error
    org.hibernate.validator: warn
    org.springdoc: error
