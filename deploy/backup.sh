#!/bin/sh
# Backs the database up into /backups, and keeps the newest SEVENS_BACKUP_DAYS copies.
# With "nightly" it does so at 03:00 UTC every day, and otherwise once, now.
set -eu
umask 077
folder=${BACKUPS:-/backups}

if [ "${1:-}" = nightly ]; then
  while sleep $((86400 - ($(date +%s) - 3 * 3600) % 86400)); do
    sh "$0" || echo "The back-up failed." >&2
  done
  exit 1
fi

# Under another name until it is whole, so that a broken copy never pushes out a good one.
draft=$folder/draft
name=$folder/sevens-$(date -u +%Y-%m-%d-%H%M%S)
rm -f "$draft"
if [ -n "${DATABASE_URL:-}" ]; then
  pg_dump --format=custom --file="$draft" "$DATABASE_URL"
  mv "$draft" "$name.dump"
else
  sevens backup "$draft"
  mv "$draft" "$name.sqlite3"
fi

keep=${SEVENS_BACKUP_DAYS:-7}
[ "$keep" -ge 1 ] || keep=1
ls -r "$folder"/sevens-* | tail -n "+$((keep + 1))" | xargs -r -d '\n' rm
