"""When the next club night is, and its entry in a calendar."""

from datetime import UTC, datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from icalendar import Calendar, Event

from accounts.zones import zone_named
from games.club_night import zones
from games.models import ClubNight

LENGTH = timedelta(hours=1)
WEEKS_CHECKED = 5 * 52


def next_one(night: ClubNight) -> datetime:
    """In the club's zone. One that has begun is still the next until it ends."""
    return _first_after(night, timezone.now() - LENGTH)


def as_calendar(night: ClubNight, link: str) -> bytes:
    # From when it was set, since an event may not move without a new SEQUENCE.
    first, coming = _first_after(night, night.set_at - LENGTH), next_one(night)
    zone = zones.yearly(zone_named(night.zone), first.year)
    series = _event(night, link, first)
    series.add("rrule", {"freq": "weekly", "byday": zones.WEEKDAYS[night.weekday]})
    calendar = Calendar()
    calendar.add("prodid", "-//Sevens//Club night//EN")
    calendar.add("version", "2.0")
    calendar.add_component(zone)
    calendar.add_component(series)
    # Some clocks, such as Morocco's, follow no yearly rule. The nights that it misses go in UTC.
    by_rule = zone.to_tz(lookup_tzid=False)
    for week in range(WEEKS_CHECKED):
        start = coming + timedelta(weeks=week)
        if start.replace(tzinfo=by_rule).utcoffset() != start.utcoffset():
            exception = _event(night, link, start.astimezone(UTC))
            exception.add("recurrence-id", start)
            calendar.add_component(exception)
    return bytes(calendar.to_ical())


def _first_after(night: ClubNight, since: datetime) -> datetime:
    zone = zone_named(night.zone)
    today = since.astimezone(zone).date()
    day = today + timedelta(days=(night.weekday - today.weekday()) % 7)
    start = datetime.combine(day, night.time, zone)
    # Adding to an aware time keeps its wall clock, across a change of daylight saving too.
    return start if start.astimezone(UTC) > since else start + timedelta(weeks=1)


def _event(night: ClubNight, link: str, start: datetime) -> Event:
    event = Event()
    event.add("uid", f"club-night-{night.club.key}@sevens")
    event.add("sequence", night.sequence)
    event.add("dtstamp", timezone.now())
    event.add("summary", _("Sevens: %(club)s") % {"club": night.club.name})
    event.add("description", link)
    event.add("url", link)
    event.add("dtstart", start)
    event.add("duration", LENGTH)
    return event
