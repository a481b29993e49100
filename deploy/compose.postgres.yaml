# Adds PostgreSQL, Redis and a second process to compose.yaml. See docs/deployment.md.
x-process: &process
  environment:
    DATABASE_URL: postgresql://sevens:${POSTGRES_PASSWORD:?Choose one of letters and digits}@postgres/sevens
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

  # These two are built so that an upgrade's --build fetches their fixes, and nothing else does.
  postgres:
    build:
      # Another release of Debian may sort text differently, which would spoil the indexes.
      dockerfile_inline: FROM postgres:17-trixie
      pull: true
    restart: unless-stopped
    logging: &rotated
      driver: local
    environment:
      POSTGRES_USER: sevens
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, sevens]
      interval: 5s

  redis:
    build:
      dockerfile_inline: FROM redis:7
      pull: true
    restart: unless-stopped
    logging: *rotated
    command: [redis-server, --save, ""]

  backup:
    <<: *process

volumes:
  postgres:
