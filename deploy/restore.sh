#!/bin/sh
# Restores a back-up and starts the site, on a new server too. See docs/deployment.md.
set -eu
file=${1:?Name a back-up: a file on this computer, or one in /backups}
if [ -f "$file" ]; then
  # Piped in, since the container's user may not be allowed to read it.
  exec <"$file"
  file=-
fi
cd "$(dirname "$0")"

docker compose stop </dev/null
if ! docker compose run --rm -T sevens sevens restore "$file"; then
  echo "Nothing was restored. To start the site as it was: docker compose up --detach" >&2
  exit 1
fi
docker compose up --detach
