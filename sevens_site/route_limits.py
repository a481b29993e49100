"""Which limit each address counts against."""

from games.sharing.limits import CODES, DOWNLOADS, GROUPS, HINTS, REPLAYS, REVIEWS, TABLES, UPLOADS

# What a POST to each address counts as. allauth limits sign-ups and log-ins itself.
BY_URL_NAME = {
    "home": TABLES,
    "open-table": TABLES,
    "lesson": TABLES,
    "daily": TABLES,
    "daily-past": TABLES,
    "online": TABLES,
    "club-play": TABLES,
    "club-new": GROUPS,
    "club-join": GROUPS,
    "table-club": GROUPS,
    "tournament-new": GROUPS,
    "tournament": GROUPS,
    "tournament-code": CODES,
    "replay-try": TABLES,
    "replay-upload": UPLOADS,
    "profile-picture": UPLOADS,
    "profile": UPLOADS,
    "replay-review": REVIEWS,
    "table-review": REVIEWS,
    "table-hint": HINTS,
    "puzzle": HINTS,
}
# The few addresses that are costly merely to read.
READS_BY_URL_NAME = {
    "replay-frames": REPLAYS,
    "replay-picture": REPLAYS,
    "history-export": DOWNLOADS,
    "account-download": DOWNLOADS,
}
