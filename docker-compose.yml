# (umask 077; deploy/new-env.sh > .env) && docker compose up --build --detach
# docs/deploying.md explains the profiles `https` and `observability`.
name: qorgan

x-environment: &environment
  QORGAN_DATABASE_URL: postgresql://qorgan:${POSTGRES_PASSWORD:?run deploy/new-env.sh}@postgres:5432/qorgan
  QORGAN_NATS_URL: nats://${NATS_TOKEN:?run deploy/new-env.sh}@nats:4222
  QORGAN_PUBLIC_URL: ${QORGAN_PUBLIC_URL:-http://127.0.0.1:8000}
  QORGAN_HOST: 0.0.0.0
  QORGAN_HEALTH_PORT: "9100"
  QORGAN_TURN_SECONDS: ${QORGAN_TURN_SECONDS:-90}
  OTEL_EXPORTER_OTLP_ENDPOINT: ${OTEL_EXPORTER_OTLP_ENDPOINT:-}
  OTEL_TRACES_SAMPLER: parentbased_traceidratio
  OTEL_TRACES_SAMPLER_ARG: ${OTEL_TRACES_SAMPLER_ARG:-0.05}

x-keys: &keys
  QORGAN_SIGNING_KEY: ${QORGAN_SIGNING_KEY:?run deploy/new-env.sh}
  QORGAN_TRUSTED_KEYS: ${QORGAN_TRUSTED_KEYS:-}

x-telegram: &telegram
  QORGAN_TELEGRAM_BOT_TOKEN: ${QORGAN_TELEGRAM_BOT_TOKEN:-}
  QORGAN_TELEGRAM_CLIENT_ID: ${QORGAN_TELEGRAM_CLIENT_ID:-}
  QORGAN_TELEGRAM_CLIENT_SECRET: ${QORGAN_TELEGRAM_CLIENT_SECRET:-}

x-image: &image
  image: qorgan:0.1.0
  pull_policy: never
  environment: *environment
  read_only: true
  tmpfs: [/tmp, "/home/qorgan:uid=10001"]
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]

x-service: &service
  <<: *image
  restart: unless-stopped
  depends_on:
    migrate: {condition: service_completed_successfully}
    nats: {condition: service_healthy}
  healthcheck:
    test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:9100/readyz')"]
    interval: 10s
    timeout: 3s
    start_period: 60s

services:
  postgres:
    image: postgres:15.14-bookworm
    command: [postgres, --max_connections=300, --shared_buffers=256MB]
    environment:
      POSTGRES_USER: qorgan
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run deploy/new-env.sh}
    shm_size: 256m
    volumes: [postgres:/var/lib/postgresql/data]
    restart: unless-stopped
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=qorgan]
      interval: 2s
      retries: 30

  nats:
    image: nats:2.9.25-alpine
    command: [--http_port, "8222", --auth, "${NATS_TOKEN:?run deploy/new-env.sh}"]
    restart: unless-stopped
    healthcheck:
      test: [CMD, wget, -qO, /dev/null, "http://127.0.0.1:8222/healthz"]
      interval: 2s
      retries: 30

  migrate:
    <<: *image
    build: {context: ., dockerfile: deploy/Dockerfile}
    command: [migrate]
    depends_on:
      postgres: {condition: service_healthy}

  gateway:
    <<: *service
    command: [serve, gateway]
    environment:
      <<: [*environment, *keys]
      QORGAN_PORT: "8000"
      QORGAN_TRUSTED_PROXIES: 172.29.84.2
    # Each replica needs a port of its own: for --scale gateway=4, set QORGAN_PUBLISH=127.0.0.1:8000-8003.
    ports: ["${QORGAN_PUBLISH:-127.0.0.1:8000}:8000"]
    ulimits: {nofile: 65536}

  match:
    <<: *service
    command: [serve, match]
    environment:
      <<: [*environment, *keys]

  players:
    <<: *service
    command: [serve, players]
    environment:
      <<: [*environment, *telegram]

  timer: {<<: *service, command: [serve, timer]}
  lexicon: {<<: *service, command: [serve, lexicon]}
  matchmaking: {<<: *service, command: [serve, matchmaking]}
  rating: {<<: *service, command: [serve, rating]}
  bot: {<<: *service, command: [serve, bot]}
  analytics: {<<: *service, command: [serve, analytics]}

  caddy:
    profiles: [https]
    image: caddy:2.10.2-alpine
    environment:
      QORGAN_PUBLIC_URL: ${QORGAN_PUBLIC_URL:-https://localhost}
    ports: ["80:80", "443:443"]
    volumes: [./deploy/Caddyfile:/etc/caddy/Caddyfile:ro, caddy:/data]
    networks:
      default: {ipv4_address: 172.29.84.2}
    restart: unless-stopped

  collector:
    profiles: [observability]
    image: otel/opentelemetry-collector:0.133.0
    volumes: [./deploy/observability/collector.yml:/etc/otelcol/config.yaml:ro]
    restart: unless-stopped

  jaeger:
    profiles: [observability]
    image: jaegertracing/all-in-one:1.73.0
    environment: {MEMORY_MAX_TRACES: "50000"}
    restart: unless-stopped

  prometheus:
    profiles: [observability]
    image: prom/prometheus:v3.5.0
    volumes:
      - ./deploy/observability/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./deploy/observability/alerts.yml:/etc/prometheus/alerts.yml:ro
      - prometheus:/prometheus
    restart: unless-stopped

  grafana:
    profiles: [observability]
    image: grafana/grafana:12.1.1
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?run deploy/new-env.sh}
      QORGAN_READER_PASSWORD: ${QORGAN_READER_PASSWORD:-}
    ports: ["127.0.0.1:3000:3000"]
    volumes:
      - ./deploy/observability/datasources.yml:/etc/grafana/provisioning/datasources/qorgan.yml:ro
      - ./deploy/observability/dashboards.yml:/etc/grafana/provisioning/dashboards/qorgan.yml:ro
      - ./deploy/observability/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    restart: unless-stopped

# Caddy has a fixed address outside the range that is handed out, so that it alone is trusted as a proxy.
networks:
  default:
    ipam:
      config: [{subnet: 172.29.84.0/24, ip_range: 172.29.84.128/25, gateway: 172.29.84.1}]

volumes:
  postgres:
  caddy:
  prometheus:
  grafana:
