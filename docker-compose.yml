# The whole system with its monitoring: `docker compose up`. See docs/deployment.md.
name: linkshard

x-settings: &settings
  LINK_BASE_URL: ${LINK_BASE_URL:-http://localhost:${LINK_REDIRECT_PORT:-8080}}
  LINK_REDIS_URL: redis://redis:6379
  LINK_KAFKA_BOOTSTRAP_SERVERS: kafka:9092

x-more-settings: &more-settings
  - path: linkshard.env
    required: false

x-lasting: &lasting
  restart: unless-stopped
  logging:
    driver: local

x-service: &service
  <<: *lasting
  env_file: *more-settings
  pull_policy: build
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 45s

x-healthcheck: &healthcheck
  interval: 5s
  timeout: 5s
  start_period: 3m

services:
  secrets:
    image: busybox:1.37.0
    command: [sh, /scripts/generate-secrets, /secrets]
    network_mode: none
    volumes:
      - ./deploy/compose:/scripts:ro
      - shared-secrets:/secrets/shared
      - create-secrets:/secrets/create
      - grafana-secrets:/secrets/grafana

  mysql:
    <<: *lasting
    image: mysql:8.4.6
    attach: false
    command: [--skip-log-bin, --local-infile=ON, --innodb-buffer-pool-size=512M]
    environment:
      MYSQL_DATABASE: linkshard
      MYSQL_USER: linkshard
      MYSQL_PASSWORD_FILE: /secrets/create/link.mysql.password
      MYSQL_RANDOM_ROOT_PASSWORD: "yes"
    volumes:
      - mysql:/var/lib/mysql
      - create-secrets:/secrets/create:ro
    stop_grace_period: 60s
    healthcheck:
      <<: *healthcheck
      test: [CMD, mysqladmin, ping, --host=127.0.0.1, --silent]
    depends_on:
      secrets: {condition: service_completed_successfully}

  # Nothing is saved: all that Redis holds is rebuilt from MySQL.
  redis:
    <<: *lasting
    image: redis:8.2.2
    attach: false
    user: redis
    command:
      - sh
      - -c
      - >-
        exec redis-server --save "" --maxmemory 512mb --maxmemory-policy volatile-lru
        --requirepass "$$(cat /secrets/shared/link.redis.password)"
    volumes:
      - shared-secrets:/secrets/shared:ro
    healthcheck:
      <<: *healthcheck
      test: [CMD-SHELL, 'REDISCLI_AUTH=$$(cat /secrets/shared/link.redis.password) redis-cli ping | grep -q PONG']
    depends_on:
      secrets: {condition: service_completed_successfully}

  kafka:
    <<: *lasting
    image: apache/kafka:4.1.1
    attach: false
    env_file: k8s/overlays/dev/kafka.env
    volumes:
      - kafka:/var/lib/kafka/data
    stop_grace_period: 60s
    healthcheck:
      <<: *healthcheck
      test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/9092"]

  # Optional. It is used once LINK_CLICKHOUSE_URL names it: see docs/clickhouse.md.
  clickhouse:
    <<: *lasting
    image: clickhouse/clickhouse-server:26.7.3
    profiles: [clickhouse]
    attach: false
    environment:
      CLICKHOUSE_PASSWORD_FILE: /secrets/create/link.clickhouse.password
    volumes:
      - clickhouse:/var/lib/clickhouse
      - create-secrets:/secrets/create:ro
    # It sizes itself by this limit, which must be above link.clickhouse.max-memory.
    mem_limit: 4g
    ulimits:
      nofile: 262144
    stop_grace_period: 60s
    healthcheck:
      <<: *healthcheck
      test: [CMD, wget, --quiet, --spider, "http://127.0.0.1:8123/ping"]
    depends_on:
      secrets: {condition: service_completed_successfully}

  create:
    <<: *service
    image: linkshard-create:0.1.0
    build: {context: ., dockerfile: deploy/Dockerfile, target: create}
    environment:
      <<: *settings
      LINK_MYSQL_URL: jdbc:mysql://mysql:3306/linkshard
      LINK_KAFKA_REPLICATION_FACTOR: "1"
      SPRING_CONFIG_IMPORT: configtree:/secrets/shared/,configtree:/secrets/create/
    ports:
      - ${LINK_BIND:-127.0.0.1}:${LINK_CREATE_PORT:-8081}:8081
    volumes:
      - shared-secrets:/secrets/shared:ro
      - create-secrets:/secrets/create:ro
      - /tmp
    mem_limit: 1536m
    depends_on:
      mysql: {condition: service_healthy}
      redis: {condition: service_healthy}
      kafka: {condition: service_healthy}

  redirect:
    <<: *service
    image: linkshard-redirect:0.1.0
    build: {context: ., dockerfile: deploy/Dockerfile, target: redirect}
    environment:
      <<: *settings
      LINK_CREATE_URL: http://create:8081
      SPRING_CONFIG_IMPORT: configtree:/secrets/shared/
    ports:
      - ${LINK_BIND:-127.0.0.1}:${LINK_REDIRECT_PORT:-8080}:8080
    volumes:
      - shared-secrets:/secrets/shared:ro
      - spool:/spool
      - /tmp
    mem_limit: 768m
    # Four times the others' share of a busy processor: clicks can wait in Kafka, and visitors cannot.
    cpu_shares: 4096
    depends_on:
      create: {condition: service_healthy}

  prometheus:
    <<: *lasting
    image: prom/prometheus:v3.5.0
    attach: false
    volumes:
      - ./deploy/prometheus:/etc/prometheus:ro
      - prometheus:/prometheus
    healthcheck:
      <<: *healthcheck
      test: [CMD, wget, --quiet, --spider, "http://127.0.0.1:9090/-/ready"]

  grafana:
    <<: *lasting
    image: grafana/grafana:12.2.0
    attach: false
    environment:
      GF_SECURITY_ADMIN_PASSWORD__FILE: /secrets/grafana/password
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/service-health.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    ports:
      - ${LINK_BIND:-127.0.0.1}:${LINK_GRAFANA_PORT:-3000}:3000
    volumes:
      - ./deploy/grafana/provisioning:/etc/grafana/provisioning:ro
      - ./deploy/grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana-secrets:/secrets/grafana:ro
      - grafana:/var/lib/grafana
    healthcheck:
      <<: *healthcheck
      test: [CMD, wget, --quiet, --spider, "http://127.0.0.1:3000/api/health"]
    depends_on:
      secrets: {condition: service_completed_successfully}

  # Prints the sign-in once everything is ready. Again later: docker compose logs welcome
  welcome:
    image: busybox:1.37.0
    command: [sh, /scripts/welcome, /secrets]
    network_mode: none
    env_file: *more-settings
    environment:
      <<: *settings
      CREATE_URL: http://localhost:${LINK_CREATE_PORT:-8081}
      GRAFANA_URL: http://localhost:${LINK_GRAFANA_PORT:-3000}
    volumes:
      - ./deploy/compose:/scripts:ro
      - create-secrets:/secrets/create:ro
      - grafana-secrets:/secrets/grafana:ro
    depends_on:
      redirect: {condition: service_healthy}
      grafana: {condition: service_healthy}

# Pinned, so that LINK_TRUSTED_PROXIES can name it. A proxy on this machine arrives from the gateway.
networks:
  default:
    ipam:
      config:
        - subnet: ${LINK_SUBNET:-172.30.63.0/24}

volumes:
  shared-secrets:
  create-secrets:
  grafana-secrets:
  mysql:
  kafka:
  clickhouse:
  spool:
  prometheus:
  grafana:
