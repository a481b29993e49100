# Sevens on SQLite, behind Caddy. See docs/deployment.md.
name: sevens

services:
  sevens:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
      pull: true
    restart: unless-stopped
    logging: &rotated
      driver: local  # Docker's default log grows for ever
    init: true
    env_file:
      - path: .env
        required: false
    environment:
      SEVENS_PUBLIC_URL: https://${SEVENS_DOMAIN:?Give your domain in SEVENS_DOMAIN}
      SEVENS_ALLOWED_HOSTS: ${SEVENS_DOMAIN}
    volumes:
      - data:/data
      - backups:/backups
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as web; web.urlopen("http://127.0.0.1:8000/healthz")
      interval: 30s
      timeout: 10s
      start_period: 2m

  caddy:
    # Built in, since Compose would not notice that a mounted file has changed.
    build:
      dockerfile_inline: |
        FROM caddy:2
        COPY Caddyfile /etc/caddy/Caddyfile
      pull: true
    restart: unless-stopped
    logging: *rotated
    environment:
      SEVENS_DOMAIN: ${SEVENS_DOMAIN}
    ports:
      - 80:80
      - 443:443
    volumes:
      - certificates:/data

  # With the server's own settings, so that it copies the database that is served.
  backup:
    extends: sevens
    command: [sevens, backup, --nightly]
    healthcheck:
      test: [CMD, sevens, backup, --check]
      interval: 5m
      timeout: 1m
    depends_on:
      sevens:
        condition: service_healthy

# Without IPv6 here, every IPv6 visitor would arrive from the gateway's address, and share its limits.
networks:
  default:
    name: sevens
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd77:5e7e:4e57::/64

volumes:
  data:
  backups:
  certificates:
