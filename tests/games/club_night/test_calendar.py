"""Club night's calendar file."""

from datetime import timedelta
from io import StringIO
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import pytest
from dateutil import tz
from django.utils import timezone
from icalendar import Calendar

from tests.tables import soup
from tests.together import club_of, visitor

pytestmark = pytest.mark.django_db

NIGHT = {"weekday": 6, "time": "18:00", "zone": "Europe/London"}


def downloaded(club, client):
    return Calendar.from_ical(client.get(f"/club/{club.key}/night.ics").content)


def with_night(**changes):
    club, people = club_of("Mum", "Ann")
    people[0].post(f"/club/{club.key}/night/", NIGHT | changes)
    return club, *people


def test_a_zone_is_one_yearly_rule_each_way():
    club, mum, _ann = with_night()
    calendar = downloaded(club, mum)
    rules = {part.name: part["rrule"].to_ical() for part in calendar.timezones[0].subcomponents}
    assert rules == {
        "DAYLIGHT": b"FREQ=YEARLY;BYDAY=-1SU;BYMONTH=3",
        "STANDARD": b"FREQ=YEARLY;BYDAY=-1SU;BYMONTH=10",
    }
    assert len(calendar.events) == 1
    assert b"RDATE" not in calendar.to_ical()


@pytest.mark.parametrize(
    "zone",
    [
        *("Europe/London", "Europe/Dublin", "America/Los_Angeles", "Australia/Lord_Howe"),
        *("Asia/Tokyo", "Asia/Jerusalem", "America/Santiago", "Africa/Casablanca", "Asia/Gaza"),
    ],
)
def test_a_calendar_that_knows_only_the_files_zone_has_every_night_right(zone):
    club, mum, _ann = with_night(zone=zone)
    calendar = downloaded(club, mum)
    written = tz.tzical(StringIO(calendar.timezones[0].to_ical().decode())).get()
    series, *exceptions = calendar.events
    moved = {each["recurrence-id"].dt.date(): each.start for each in exceptions}
    for week in range(5 * 52):
        clock = series.start + timedelta(weeks=week)
        shown = moved.get(clock.date(), clock.replace(tzinfo=written)).astimezone(ZoneInfo(zone))
        assert (shown.date(), shown.hour, shown.minute) == (clock.date(), 18, 0)


def test_the_sequence_rises_with_each_change_and_only_then(monkeypatch):
    club, mum, ann = with_night()
    url = f"/club/{club.key}/"

    def event():
        first = downloaded(club, ann).events[0]
        return first["uid"], first["sequence"], first.start

    first, now = event(), timezone.now
    monkeypatch.setattr(timezone, "now", lambda: now() + timedelta(weeks=3))
    mum.post(f"{url}night/", NIGHT)
    assert event() == first
    mum.post(f"{url}night/", NIGHT | {"time": "19:00"})
    assert event()[:2] == (first[0], first[1] + 1)
    mum.post(f"{url}night/", {"none": ""})
    assert ann.get(f"{url}night.ics").status_code == 404
    assert not soup(ann.get(url)).select("#night")
    mum.post(f"{url}night/", NIGHT)
    assert event()[:2] == (first[0], first[1] + 2)


def test_its_link_outlasts_the_invitation_and_lets_nobody_in():
    club, mum, ann = with_night()
    calendar = downloaded(club, ann)
    link = urlsplit(calendar.events[0]["url"]).path
    assert club.invite_key not in calendar.to_ical().decode().replace("\r\n ", "")
    mum.post(f"/club/{club.key}/new-link/")
    assert soup(ann.get(link)).select("#night")
    mum.post(f"/club/{club.key}/members/{club.members.get(name='Ann').pk}/remove/")
    for outsider in ann, visitor():
        assert outsider.get(link).status_code == 403
        assert outsider.get(f"/club/{club.key}/night.ics").status_code == 403


def test_the_menu_of_zones_is_short_and_keeps_a_zone_from_outside_it():
    club, mum, _ann = with_night(zone="America/Port_of_Spain")
    menu = soup(mum.get(f"/club/{club.key}/night/")).select_one("[name=zone]")
    assert menu.select_one("[selected]").text == "Port of Spain (UTC-4)"
    labels = {option["value"]: option.text for option in menu.select("option")}
    assert len(labels) < 60
    assert labels["Asia/Kolkata"] == "Delhi, Mumbai (UTC+5:30)"
    now = timezone.now()
    offsets = [now.astimezone(ZoneInfo(zone)).utcoffset() for zone in labels]
    assert offsets == sorted(offsets)
