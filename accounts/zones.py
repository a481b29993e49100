"""The time zones that browsers name."""

from datetime import UTC, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

_names = cache(available_timezones)


def zone_names() -> list[str]:
    return sorted(_names() - {"localtime", "Factory"})


def zone_named(name: str) -> tzinfo:
    """UTC for anything else. ZoneInfo itself would take the name for a path."""
    return ZoneInfo(name) if name in _names() else UTC
