# POSTGRES_PASSWORD=… LANSHAN_ADMIN_TOKEN=… docker compose up --scale worker=2

x-lanshan: &lanshan
  build: .
  restart: unless-stopped
  stop_grace_period: 30s
  environment:
    DATABASE_URL: postgres://lanshan:${POSTGRES_PASSWORD:?choose one of letters and digits}@postgres/lanshan
    REDIS_URL: redis://redis
    LANSHAN_ADMIN_TOKEN: ${LANSHAN_ADMIN_TOKEN:?choose a long random one}
  # On one host the segments are shared through this volume; across hosts, by LANSHAN_SEGMENTS_URL.
  volumes:
    - segments:/data
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  web:
    <<: *lanshan
    command: web
    ports:
      - 127.0.0.1:3000:3000
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:3000/healthz').then((r) => process.exit(r.ok ? 0 : 1))"]
      interval: 30s

  worker:
    <<: *lanshan
    command: worker

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: lanshan
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose one of letters and digits}
    command: -c max_connections=200
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, lanshan]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    # Queues hold nothing that Postgres lacks.
    command: [redis-server, --save, ""]

volumes:
  postgres:
  segments:
