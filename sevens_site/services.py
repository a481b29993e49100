"""The settings for the database, the channel layer and the cache, from their addresses."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from redis.connection import parse_url

PATIENCE = 4  # seconds; a page gives up on its request after eight


def database(url: str, data_dir: Path, *, flush: bool = True) -> dict[str, Any]:
    if not url:
        # Both settings survive a crash of the server. Only FULL also survives a power cut.
        # On macOS it takes fullfsync to reach the disk itself.
        waiting = "synchronous=FULL; PRAGMA fullfsync=ON" if flush else "synchronous=NORMAL"
        return {
            "ENGINE": "sevens_site.serving.sqlite3",
            "NAME": data_dir / "sevens.sqlite3",
            "CONN_MAX_AGE": None,  # threads are few, and closing the last connection is slow
            # Concurrent writers get "database is locked" unless all three are set.
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": PATIENCE,
                "init_command": f"PRAGMA journal_mode=WAL; PRAGMA {waiting}",
            },
        }
    example = "postgresql://user:password@host:5432/sevens"
    _check("DATABASE_URL", url, {"postgres", "postgresql"}, example)
    config = dict(dj_database_url.parse(url, conn_health_checks=True))
    if not config["NAME"]:
        raise ImproperlyConfigured(f"DATABASE_URL names no database. It looks like {example}")
    # A short reconnect_timeout, or the pool's back-off would outlast an outage.
    pool = {"min_size": 2, "max_size": 20, "timeout": PATIENCE, "reconnect_timeout": 2}
    given: Any = config.get("OPTIONS", {})
    # So that a connection to a server that has vanished fails, and frees its thread.
    alive = {"keepalives_idle": 5, "keepalives_interval": 1, "tcp_user_timeout": 8000}
    return config | {"OPTIONS": {"connect_timeout": PATIENCE, **alive, **given, "pool": pool}}


def channel_layer(url: str) -> dict[str, Any]:
    if not url:
        return {"BACKEND": "channels.layers.InMemoryChannelLayer"}
    _check("REDIS_URL", url, {"redis", "rediss", "unix"}, "redis://host:6379/0")
    # Pub/sub outlasts both idling and an outage, which RedisChannelLayer does not.
    # But it ignores database numbers, so two sites on one Redis would hear each other.
    number = parse_url(url).get("db")  # type: ignore[no-untyped-call]
    prefix = f"sevens{number or ''}"
    return {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [{"address": url, "socket_connect_timeout": 1}], "prefix": prefix},
    }


def cache(url: str) -> dict[str, Any]:
    if not url:
        # It holds the counts behind rate limits, which the default 300 entries would soon lose.
        return {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 50_000},
        }
    return {
        "BACKEND": "sevens_site.serving.cache.ForgivingRedisCache",
        "LOCATION": url,
        "KEY_PREFIX": "sevens",
        "OPTIONS": {"socket_connect_timeout": 0.5, "socket_timeout": 0.5},
    }


def _check(name: str, url: str, schemes: set[str], example: str) -> None:
    """The message leaves the address out, since it may hold a password."""
    try:
        parts = urlsplit(url)
        # A password with a bare / or # would be read as a host and a name, and be shown in errors.
        spilled = "@" in parts.path + parts.fragment
        valid = parts.scheme in schemes and parts.port != 0 and not spilled
    except ValueError:
        valid = False
    if not valid:
        raise ImproperlyConfigured(f"{name} is not an address like {example}")
