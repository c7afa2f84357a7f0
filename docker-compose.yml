# A web server and a worker on a Postgres server. Set POSTGRES_PASSWORD in the environment or in .env: it has no default.
x-faultline: &faultline
  build: .
  restart: unless-stopped
  init: true
  stop_grace_period: 30s
  # For a judge's key under a name that is not listed below.
  env_file:
    - path: .env
      required: false
  environment:
    # This file decides where things are in the containers.
    DATABASE_URL: postgresql://faultline@postgres/faultline
    PGPASSWORD: ${POSTGRES_PASSWORD:?Choose a database password}
    PORT: '3000'
    FAULTLINE_HOST: 0.0.0.0
    FAULTLINE_DATA: /data
    # An empty value counts as unset.
    FAULTLINE_URL: ${FAULTLINE_URL:-}
    FAULTLINE_TRUST_PROXY: ${FAULTLINE_TRUST_PROXY:-}
    FAULTLINE_OIDC_ISSUER: ${FAULTLINE_OIDC_ISSUER:-}
    FAULTLINE_OIDC_CLIENT_ID: ${FAULTLINE_OIDC_CLIENT_ID:-}
    FAULTLINE_OIDC_CLIENT_SECRET: ${FAULTLINE_OIDC_CLIENT_SECRET:-}
    FAULTLINE_S3_BUCKET: ${FAULTLINE_S3_BUCKET:-}
    FAULTLINE_S3_ENDPOINT: ${FAULTLINE_S3_ENDPOINT:-}
    FAULTLINE_S3_REGION: ${FAULTLINE_S3_REGION:-}
    FAULTLINE_S3_ACCESS_KEY_ID: ${FAULTLINE_S3_ACCESS_KEY_ID:-}
    FAULTLINE_S3_SECRET_ACCESS_KEY: ${FAULTLINE_S3_SECRET_ACCESS_KEY:-}
    FAULTLINE_KEEP_UPLOADS: ${FAULTLINE_KEEP_UPLOADS:-}
    FAULTLINE_RETENTION_DAYS: ${FAULTLINE_RETENTION_DAYS:-}
    FAULTLINE_WORKER_MEMORY_MB: ${FAULTLINE_WORKER_MEMORY_MB:-}
    FAULTLINE_LEASE_SECONDS: ${FAULTLINE_LEASE_SECONDS:-}
    FAULTLINE_LOG_LEVEL: ${FAULTLINE_LOG_LEVEL:-}
    FAULTLINE_LIVE_IDLE_SECONDS: ${FAULTLINE_LIVE_IDLE_SECONDS:-}
    FAULTLINE_JUDGE_MODEL: ${FAULTLINE_JUDGE_MODEL:-}
    OPENAI_API_KEY: ${OPENAI_API_KEY:-}
    OPENAI_BASE_URL: ${OPENAI_BASE_URL:-}
    ANTHROPIC_API_KEY: ${ANTHROPIC_API_KEY:-}
    ANTHROPIC_BASE_URL: ${ANTHROPIC_BASE_URL:-}
    JUDGE_API_KEY: ${JUDGE_API_KEY:-}
    # These name files on the host, which are mounted below.
    FAULTLINE_JUDGE_FILE: ${FAULTLINE_JUDGE_FILE:+/settings/judge.json}
    FAULTLINE_REDACT_FILE: ${FAULTLINE_REDACT_FILE:+/settings/redact.txt}
  volumes:
    - uploads:/data
    - type: bind
      source: ${FAULTLINE_JUDGE_FILE:-/dev/null}
      target: /settings/judge.json
      read_only: true
    - type: bind
      source: ${FAULTLINE_REDACT_FILE:-/dev/null}
      target: /settings/redact.txt
      read_only: true
  depends_on:
    postgres:
      condition: service_healthy

services:
  web:
    <<: *faultline
    command: [serve, --no-worker]
    ports:
      - ${FAULTLINE_HOST:-127.0.0.1}:${PORT:-3000}:3000

  worker:
    <<: *faultline
    command: [worker, --port, '3000']

  postgres:
    image: postgres:17-bookworm
    user: postgres
    restart: unless-stopped
    environment:
      POSTGRES_USER: faultline
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Choose a database password}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U faultline
      interval: 5s
      retries: 20

volumes:
  uploads:
  database:
