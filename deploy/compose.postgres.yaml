# Adds PostgreSQL, Redis and a second process to compose.yaml. See docs/deployment.md.
x-process: &process
  environment:
    DATABASE_URL: &database postgresql://sevens:${POSTGRES_PASSWORD:?Choose one of letters and digits}@postgres/sevens
    REDIS_URL: redis://redis/0
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  sevens:
    <<: *process

  second:
    <<: *process
    extends:
      file: compose.yaml
      service: sevens

  caddy:
    environment:
      SEVENS_PROCESSES: sevens:8000 second:8000

  postgres:
    image: &postgres postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: sevens
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, sevens]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

  backup:
    build: !reset null
    image: *postgres
    user: "10001"
    environment:
      DATABASE_URL: *database

volumes:
  postgres:
