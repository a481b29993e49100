"""Days in a row. A streak goes on with the next deal, or on the player's own next day."""

from datetime import date, datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from accounts.zones import zone_named
from games.daily import days
from games.models import Attempt

_DAY = timedelta(days=1)


class Visit(NamedTuple):
    day: date  # the deal's
    at: datetime
    zone: str
    finished: bool = True


def streak(identity: str | None, day: date) -> int:
    """Up to `day`. Today's streak is alive for as long as an attempt now would carry it on."""
    visits = _visits(identity, day)
    if not visits:
        return 0
    now = Visit(day, timezone.now(), "")
    if visits[0].day != day and not (day == days.today() and _follows(now, visits[0])):
        return 0
    length = 0
    for later, visit in zip([visits[0], *visits], visits, strict=False):
        if not visit.finished or not _follows(later, visit):
            break
        length += 1
    return length


def _visits(identity: str | None, until: date) -> list[Visit]:
    """Attempts that were finished or abandoned, latest first."""
    rows = Attempt.objects.filter(player__identity=identity or "", deal__day__lte=until)
    ended = rows.exclude(result__place=None, result__abandoned=False).order_by("-deal__day")
    columns = "deal__day", "result__started_at", "zone", "result__place"
    return [
        Visit(day, at, zone, bool(place)) for day, at, zone, place in ended.values_list(*columns)
    ]


def _follows(later: Visit, earlier: Visit) -> bool:
    zone = zone_named(later.zone or earlier.zone)
    own_days = later.at.astimezone(zone).date() - earlier.at.astimezone(zone).date()
    deals = later.day - earlier.day
    # No time zone is more than a day from UTC, so at most one deal can lie between.
    return deals <= _DAY or (deals == 2 * _DAY and own_days == _DAY)
