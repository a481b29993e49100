"""A family in Tokyo, London and Los Angeles: its week, and its club night."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone
from icalendar import Calendar

from games import tables
from games.models import Move, Standing, WeekAttempt, WeekDeal
from games.set_deals import marks
from games.weekly import weeks
from tests.accounts.people import sign_up
from tests.quick import finish_game
from tests.tables import soup
from tests.together import club_of, visitor

pytestmark = pytest.mark.django_db

TOKYO, LONDON, LOS_ANGELES = map(ZoneInfo, ("Asia/Tokyo", "Europe/London", "America/Los_Angeles"))


@pytest.fixture
def at(monkeypatch):
    def move_to(*parts, zone=UTC):
        moment = datetime(*parts, tzinfo=zone).astimezone(UTC)
        monkeypatch.setattr(timezone, "now", lambda: moment)

    return move_to


def begin(club, client, number=1):
    button = soup(client.get(f"/club/{club.key}/week/")).select("[name=deal]")[number - 1]
    return client.post(f"/club/{club.key}/week/", {"deal": button["value"]}).url.split("/")[2]


def play(club, client, number=1):
    return finish_game(begin(club, client, number), Move.By.PERSON)


def test_a_week_across_its_closing(at):
    club, (mio, ann, bo) = club_of("Mio", "Ann", "Bo")
    url = f"/club/{club.key}/week/"
    at(2027, 3, 9, 7, zone=TOKYO)
    first = play(club, mio)
    assert begin(club, mio) == first.key
    assert mio.post(f"/table/{first.key}/next/").url
    assert tables.current(first.key).deal.id == first.deal.id
    assert "Ann" in soup(ann.get(url)).select_one("#yet-to-play").text

    replay, beside = (
        f"/replay/{first.deal.replay_key}/",
        f"{url}beside/{WeekAttempt.objects.get().pk}/",
    )
    ways = [replay, beside, *(replay + part for part in ("frames/", "record.json", "preview.png"))]
    at(2027, 3, 12, 20, zone=LONDON)
    started = begin(club, ann)
    assert {ann.get(way).status_code for way in [*ways, f"{replay}review/?seat=0"]} == {403}
    second = finish_game(started, Move.By.PERSON, seed=1)
    assert second.deal.game.dealt == first.deal.game.dealt
    assert second.cpu_seed == first.cpu_seed
    pairs = zip(first.deal.game.moves, second.deal.game.moves, strict=False)
    differs = next(n for n, (a, b) in enumerate(pairs, 1) if a != b)
    assert f"at move {differs}." in ann.get(beside).text

    at(2027, 3, 14, 23, 30, zone=LOS_ANGELES)  # Sunday night there, and Monday in Tokyo
    play(club, bo), play(club, bo, 2)
    late, stale = begin(club, mio, 2), WeekDeal.objects.get(number=3).pk
    at(2027, 3, 15, 12, 1)
    finish_game(late, Move.By.PERSON)
    assert "week has closed" in ann.post(url, {"deal": stale}, follow=True).text
    past = soup(ann.get(soup(ann.get(url)).find("a", string="An earlier week")["href"]))
    assert "Bo" in past.select_one("#winner").text
    assert WeekAttempt.objects.get(member__name="Mio", deal__number=2).place is None
    assert visitor().get(f"{replay}record.json").status_code == 200
    assert not Standing.objects.exists()


def test_hards_mark_is_there_for_the_first_to_play_here_and_on_the_daily_deal():
    club, (mio,) = club_of("Mio")
    mio.get(f"/club/{club.key}/week/"), mio.post("/daily/")
    for deal in marks.unmarked():
        marks.work_out(deal)
    shown = soup(mio.get(f"/club/{club.key}/week/")).select("#mark td")[1:4]
    points = WeekDeal.objects.order_by("number").values_list("mark_points", flat=True)
    assert [int(cell.text) for cell in shown] == list(points)
    assert "The mark to beat: Hard came" in mio.get("/daily/").text


def test_attempts_follow_a_guest_into_an_account_without_their_cards():
    club, (mio,) = club_of("Mio")
    play(club, mio)
    sign_up(mio)
    data = mio.get("/accounts/data/").json()
    assert data["deals_of_the_week"][0]["week"] == str(weeks.this_week())
    assert "hands" not in data["games"][0]


def test_club_night_keeps_londons_clock_across_daylight_saving(at):
    club, (mum, ann) = club_of("Mum", "Ann", title="Us; \\ too, <b>")
    url, night = f"/club/{club.key}/", {"weekday": 6, "time": "18:00", "zone": "Europe/London"}
    assert ann.post(f"{url}night/", night).status_code == 403
    assert soup(mum.post(f"{url}night/", night | {"zone": "Mars"})).select(".errorlist")
    mum.post(f"{url}night/", night)
    hours = []
    for day in 7, 21, 28:  # the clocks change on the 14th in America, and on the 28th in Britain
        at(2027, 3, day, 9)
        moment = datetime.fromisoformat(soup(ann.get(url)).select_one("#night time")["datetime"])
        hours.append([moment.astimezone(zone).hour for zone in (LONDON, LOS_ANGELES, TOKYO)])
    assert hours == [[18, 10, 3], [18, 11, 3], [18, 10, 2]]

    calendar = Calendar.from_ical(ann.get(f"{url}night.ics").content)
    (event,) = calendar.events
    assert (event["summary"], event["rrule"]["freq"]) == (f"Sevens: {club.name}", ["WEEKLY"])
    assert event["dtstart"].params["TZID"] == calendar.timezones[0]["tzid"] == "Europe/London"
    assert (event.start.weekday(), event.start.hour) == (6, 18)
    assert url in event["url"]


def test_whoever_waits_can_call_the_others():
    club, (mum,) = club_of("Mum")
    line = soup(mum.post(f"/club/{club.key}/play/", follow=True)).select_one("#call-the-others")
    assert line["data-shares"].startswith("Mum is waiting at the table of Sunday.")
    assert club.invite_key in line["data-shares"]
