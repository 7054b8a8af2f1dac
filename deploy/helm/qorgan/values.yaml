# Build deploy/Dockerfile and push it to your own registry.
image:
  repository: qorgan
  tag: ""  # Defaults to the chart's appVersion.
  pullPolicy: IfNotPresent
  pullSecrets: []

# A Secret that you create before installing. It holds QORGAN_DATABASE_URL, QORGAN_NATS_URL (a cluster's
# URLs with commas between) and QORGAN_SIGNING_KEY, and may hold QORGAN_TELEGRAM_BOT_TOKEN,
# QORGAN_TELEGRAM_CLIENT_ID and QORGAN_TELEGRAM_CLIENT_SECRET.
existingSecret: qorgan

# The name under which players reach the game.
host: qorgan.example.org

ingress:
  enabled: true
  className: nginx
  tlsSecret: qorgan-tls
  # Sockets are pinged every 20 s, and streamed exports must not be buffered.
  annotations:
    nginx.ingress.kubernetes.io/proxy-read-timeout: "3600"
    nginx.ingress.kubernetes.io/proxy-send-timeout: "3600"
    nginx.ingress.kubernetes.io/proxy-buffering: "off"

# The addresses of the ingress controller's pods. Until this is set, all players share its rate limits.
trustedProxies: []

# Further settings for every service, such as OTEL_EXPORTER_OTLP_ENDPOINT.
env: {}

# For a service that has no `resources` of its own.
resources:
  requests: {cpu: 50m, memory: 128Mi}
  limits: {memory: 512Mi}

# `secrets` names what a service gets from the Secret besides the two URLs.
services:
  gateway:
    replicas: 2
    secrets: [QORGAN_SIGNING_KEY]
    resources:
      requests: {cpu: 500m, memory: 256Mi}
      limits: {memory: 1Gi}
  match:
    replicas: 2
    secrets: [QORGAN_SIGNING_KEY]
    resources:
      requests: {cpu: 500m, memory: 256Mi}
      limits: {memory: 1Gi}
  bot:
    replicas: 2
    resources:
      requests: {cpu: 500m, memory: 512Mi}
      limits: {memory: 1Gi}
  players:
    replicas: 2
    secrets: [QORGAN_TELEGRAM_BOT_TOKEN, QORGAN_TELEGRAM_CLIENT_ID, QORGAN_TELEGRAM_CLIENT_SECRET]
  rating:
    replicas: 2
    resources:
      requests: {cpu: 50m, memory: 128Mi}
      limits: {memory: 1Gi}
  timer: {replicas: 2}
  lexicon: {replicas: 2}
  matchmaking: {replicas: 2}
  analytics: {replicas: 2}
