"""When the next club night is, and its entry in a calendar."""

from datetime import UTC, datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from icalendar import Calendar, Event

from accounts.zones import zone_named
from games.models import ClubNight

LENGTH = timedelta(hours=1)


def next_one(night: ClubNight) -> datetime:
    """In the club's zone. One that has begun is still the next until it ends."""
    zone, since = zone_named(night.zone), timezone.now() - LENGTH
    today = since.astimezone(zone).date()
    day = today + timedelta(days=(night.weekday - today.weekday()) % 7)
    start = datetime.combine(day, night.time, zone)
    # Adding to an aware time keeps its wall clock, across a change of daylight saving too.
    return start if start.astimezone(UTC) > since else start + timedelta(weeks=1)


def as_calendar(night: ClubNight, link: str) -> bytes:
    event, start = Event(), next_one(night)
    event.add("uid", f"club-night-{night.club.key}@sevens")
    event.add("dtstamp", timezone.now())
    event.add("summary", _("Sevens: %(club)s") % {"club": night.club.name})
    event.add("description", link)
    event.add("url", link)
    event.add("dtstart", start)
    event.add("duration", LENGTH)
    event.add("rrule", {"freq": "weekly"})
    calendar = Calendar()
    calendar.add("prodid", "-//Sevens//Club night//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    calendar.add_missing_timezones(first_date=start.date() - timedelta(days=366))
    return bytes(calendar.to_ical())
