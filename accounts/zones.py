"""The time zones that browsers name."""

from datetime import UTC, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones


@cache
def _names() -> set[str]:
    return available_timezones() - {"localtime", "Factory"}


def zone_named(name: str) -> tzinfo:
    """UTC for anything else. ZoneInfo itself would take the name for a path."""
    return ZoneInfo(name) if name in _names() else UTC
