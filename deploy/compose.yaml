# Sevens on SQLite, behind Caddy. See docs/deployment.md.
name: sevens

services:
  sevens:
    build: &build
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    init: true
    env_file:
      - path: .env
        required: false
    environment:
      SEVENS_PUBLIC_URL: https://${SEVENS_DOMAIN:?Give your domain in SEVENS_DOMAIN}
      SEVENS_ALLOWED_HOSTS: ${SEVENS_DOMAIN}
      SEVENS_BACKUP_DAYS: ${SEVENS_BACKUP_DAYS:-7}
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
    image: caddy:2
    restart: unless-stopped
    environment:
      SEVENS_DOMAIN: ${SEVENS_DOMAIN}
    ports:
      - 80:80
      - 443:443
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  backup:
    build: *build
    restart: unless-stopped
    init: true
    command: [sh, /backup.sh, nightly]
    environment:
      SEVENS_BACKUP_DAYS: ${SEVENS_BACKUP_DAYS:-7}
    volumes:
      - ./backup.sh:/backup.sh:ro
      - data:/data
      - backups:/backups
    depends_on:
      - sevens

volumes:
  data:
  backups:
  certificates:
