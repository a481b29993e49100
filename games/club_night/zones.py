"""A time zone as calendars write it.

icalendar would list the dates on which the clocks change. Outlook ignores those, and reads only
one yearly rule each way, such as "the last Sunday of March".
"""

from calendar import monthrange
from datetime import UTC, datetime, timedelta, tzinfo
from itertools import pairwise

from icalendar import Timezone, TimezoneDaylight, TimezoneStandard

WEEKDAYS = "MO", "TU", "WE", "TH", "FR", "SA", "SU"
_STEP = timedelta(minutes=15)  # every change of the clocks falls on one
_DAY = timedelta(days=1)


def yearly(zone: tzinfo, year: int) -> Timezone:
    """The zone as if every year from this one on were like the next."""
    written = Timezone()
    written.add("tzid", str(zone))
    changes = _changes(zone, year + 1)
    if len(changes) != 2:
        offset = offset_at(zone, datetime(year + 1, 12, 31, tzinfo=UTC))
        since = datetime(1970, 1, 1)  # noqa: DTZ001  # a zone is written in its own clock
        written.add_component(_observance(since, offset, offset))
        return written
    for moment in changes:
        before, after = offset_at(zone, moment - _STEP), offset_at(zone, moment)
        clock = moment.replace(tzinfo=None) + before
        is_last = clock.day + 7 > monthrange(clock.year, clock.month)[1]
        week = -1 if is_last else (clock.day - 1) // 7
        part = _observance(_same_day_in(year - 1, clock, week), before, after)
        day = f"{week if is_last else week + 1}{WEEKDAYS[clock.weekday()]}"
        part.add("rrule", {"freq": "yearly", "bymonth": clock.month, "byday": day})
        written.add_component(part)
    return written


def _observance(
    start: datetime, before: timedelta, after: timedelta
) -> TimezoneDaylight | TimezoneStandard:
    part = TimezoneDaylight() if after > before else TimezoneStandard()
    part.add("dtstart", start)
    part.add("tzoffsetfrom", before)
    part.add("tzoffsetto", after)
    return part


def _same_day_in(year: int, clock: datetime, week: int) -> datetime:
    days = range(1, monthrange(year, clock.month)[1] + 1)
    month = [clock.replace(year=year, day=day) for day in days]
    return [day for day in month if day.weekday() == clock.weekday()][week]


def _changes(zone: tzinfo, year: int) -> list[datetime]:
    days = _changing(zone, datetime(year, 1, 1, tzinfo=UTC), _DAY, 365)
    return [moment for day in days for moment in _changing(zone, day - _DAY, _STEP, _DAY // _STEP)]


def _changing(zone: tzinfo, start: datetime, step: timedelta, steps: int) -> list[datetime]:
    """The end of each step in which the clocks change."""
    moments = (start + step * number for number in range(steps + 1))
    return [
        end for begin, end in pairwise(moments) if offset_at(zone, begin) != offset_at(zone, end)
    ]


def offset_at(zone: tzinfo, moment: datetime) -> timedelta:
    return moment.astimezone(zone).utcoffset() or timedelta()
