import asyncio
from datetime import datetime, timedelta
from functools import partial
from importlib import import_module
from zoneinfo import ZoneInfo

import pytest
from django.apps import apps
from django.test import Client
from django.utils import timezone

from accounts.models import Player, User
from games import tables
from games.coach import hints, reviews
from games.daily import attempts, days
from games.live import answers, duties, runner
from games.models import Answer, Attempt, DailyDeal, Game, Move, Result, Review, Table
from games.set_deals import marks
from games.words import aliases
from rules_engine import record
from rules_engine.review import FORMAT
from tests.accounts.people import log_in, member, sign_up
from tests.clock import do_what_is_due
from tests.coach import finish_review, stand_in
from tests.quick import finish_game
from tests.races import at_once
from tests.tables import HTMX, guest, soup, step, to_a_persons_turn

pytestmark = pytest.mark.django_db


@pytest.fixture
def days_pass(monkeypatch):
    def advance(count=1):
        now = timezone.now
        monkeypatch.setattr(timezone, "now", lambda: now() + timedelta(days=count))

    return advance


def start(client, path="/daily/"):
    return tables.current(client.post(path).url.split("/")[2])


def finish(client, place=None, accuracy=None):
    """Today's attempt, played out and then given this place and accuracy."""
    table = finish_game(start(client).key)
    if place:
        Result.objects.filter(game=table.deal.id).update(place=place)
    if accuracy:
        done = {"seat": 0, "format": FORMAT, "turns": 0, "accuracy": accuracy}
        Review.objects.create(game_id=table.deal.id, **done)
    return table


def text(client, selector="main", path="/daily/"):
    return " ".join(soup(client.get(path)).select_one(selector).text.split())


def test_looking_creates_nothing(client):
    assert "one attempt" in text(client)
    assert "on trust" in client.get("/faq/").text
    assert client.get(f"/daily/{days.today() - timedelta(days=1)}/").status_code == 200
    assert not DailyDeal.objects.exists()
    assert not Player.objects.exists()


def test_everyone_gets_one_deal_which_the_date_does_not_decide(client):
    mine, theirs = start(client), start(member()[1])
    assert mine.key != theirs.key
    assert mine.deal.game == theirs.deal.game
    assert [seat.level for seat in mine.seats] == ["", "hard", "hard", "hard"]
    assert client.get(f"/table/{theirs.key}/").status_code == 403

    DailyDeal.objects.update(day=days.today() - timedelta(days=30))
    afresh = start(client)
    assert afresh.deal.game != mine.deal.game
    assert afresh.cpu_seed != mine.cpu_seed


def test_the_cpus_answer_the_same_moves_in_the_same_way(client, monkeypatch, settings):
    settings.SEVENS_CPU_DELAY, draws = 0, []

    def choose(view, level, rng):
        draws.append(rng.random())
        return view.legal_moves()[0]

    async def think(job, *args):
        return job(*args)

    async def keep_nothing(work, *args, **kwargs):
        return args[-1] if work is answers.settle else None

    monkeypatch.setattr(runner, "choose_move", choose)
    monkeypatch.setattr(runner.background, "think", think)
    monkeypatch.setattr(runner.background, "database", keep_nothing)

    def draws_at(key):
        table, before = tables.current(key), len(draws)
        while len(draws) < before + 4:
            if duty := duties.next_duty(table):
                asyncio.run(runner._carry_out(table, duty))
            table = step(key, table.deal.game.legal_moves()[0])
        return draws[before:]

    first = draws_at(start(client).key)
    assert draws_at(start(Client()).key) == first
    assert len(set(first)) == 4
    DailyDeal.objects.update(secret="another")
    assert draws_at(start(Client()).key) != first


@pytest.mark.django_db(transaction=True)
def test_a_new_hard_changes_neither_the_answers_nor_the_mark(monkeypatch, settings):
    settings.SEVENS_CPU_DELAY = 0

    def install_hard(choice):
        monkeypatch.setattr(runner, "choose_move", lambda view, *args: view.legal_moves()[choice])

    def attempt():
        key = start(Client()).key
        while (table := tables.current(key)).is_playing:
            if table.to_move.is_person:
                step(key, table.deal.game.legal_moves()[0])
            else:
                asyncio.run(runner._carry_out(table, duties.next_duty(table)))
        return table.deal.game

    def mark():
        DailyDeal.objects.update(mark_place=None)
        marks.work_out(*days.unmarked())
        return DailyDeal.objects.get().mark_place, Answer.objects.count()

    install_hard(0)
    first, first_mark = attempt(), mark()
    assert first_mark[0] == first.places[0]
    install_hard(-1)
    assert (attempt().moves, mark()) == (first.moves, first_mark)
    Answer.objects.all().delete()
    assert attempt().moves != first.moves


@pytest.mark.django_db(transaction=True)
def test_servers_that_think_differently_at_once_give_one_answer(client):
    game = start(client).deal.game
    while len(game.legal_moves()) < 2:
        game = game.play(game.legal_moves()[0])
    settle = partial(answers.settle, game.view(game.turn), "hard", "secret")
    assert len(set(at_once(*(partial(settle, move) for move in game.legal_moves())))) == 1


def test_one_attempt_with_no_hint_and_no_second_game(client, days_pass):
    table = to_a_persons_turn(start(client).key)
    url = f"/table/{table.key}/"
    assert start(client).key == table.key
    assert "Continue" in text(client)
    assert soup(client.get(url)).select_one("#hint") is None
    assert client.post(url + "hint/", {"version": table.version}).status_code == 403

    finish_game(table.key)
    assert soup(client.get(url)).select_one("#next") is None
    assert client.post(url + "next/", headers=HTMX).status_code == 403
    assert start(client).key == table.key
    assert Game.objects.count() == 1
    days_pass()
    assert start(client).deal.game.dealt != table.deal.game.dealt


def test_abandoning_uses_the_attempt_up(client):
    key = start(client).key
    client.post(f"/table/{key}/leave/")
    client.post(f"/table/{key}/next/")
    assert start(client).status == "abandoned"
    assert "used up your attempt" in text(client)


@pytest.mark.django_db(transaction=True)
def test_the_first_clicks_of_the_day_make_one_deal_and_one_attempt_each(client):
    me, other = guest(client), guest(Client())
    clicks = [lambda who=who: attempts.start(who, name="", pace="fast") for who in [me, other] * 3]
    assert len(set(at_once(*clicks))) == Table.objects.count() == Attempt.objects.count() == 2
    assert [game.hands for game in Game.objects.all()] == [DailyDeal.objects.get().hands] * 2


def test_a_guests_attempt_follows_them_but_is_never_ranked(client):
    key = start(client).key
    sign_up(client)
    assert finish(client).key == key
    assert text(client, "#rank") == "Unranked"
    assert "Ada" not in text(client, "#ranking")


def test_logging_in_brings_no_second_attempt(client):
    first = start(member()[1])
    second = start(client)
    log_in(client)
    assert start(client).key == first.key
    assert tables.current(second.key).status == "abandoned"
    assert Attempt.objects.get().ranked


def test_the_ranking_has_a_made_up_name_until_its_player_asks_to_be_listed(days_pass):
    (_mio, mio), (_ann, ann) = member("mio.tanaka@mail.example"), member("Ann")
    assert "under a made-up name" in text(mio)
    table, page = finish(mio, 1), f"/daily/{days.today()}/"
    finish(ann, 2)
    alias = Attempt.objects.earliest("pk").alias
    assert aliases.is_alias(alias)
    Attempt.objects.update(alias=alias)
    days_pass()

    def names():
        return [cell.text for cell in soup(Client().get(page)).select("#ranking tbody th")]

    made_up = aliases.shown(alias)
    assert names() == [made_up, f"(2) {made_up}"]
    for path in page, "/leaderboard/":
        assert not any(part in ann.get(path).text for part in ("tanaka", table.deal.replay_key))
    assert "mio.tanaka@mail.example" in text(mio, ".hero", "/leaderboard/")
    mio.post("/leaderboard/me/", {"listed": "on"})
    assert names() == ["mio.tanaka@mail.example", made_up]
    mio.post("/leaderboard/me/", {"listed": "off"})
    assert names()[0] == made_up


def test_attempts_from_before_the_made_up_names_get_one():
    finish(member()[1])
    Attempt.objects.update(alias="")
    import_module("games.migrations.0019_fill_daily_aliases").fill(apps, None)
    assert aliases.is_alias(Attempt.objects.get().alias)


def test_results_set_a_place_against_everyone_elses(client):
    people = {name: member(name)[1] for name in ("Ada", "Ben", "Cy", "Di")}
    for name, score in {"Ada": (2, 80), "Ben": (2, 95), "Cy": (3, 99), "Di": (2, 80)}.items():
        finish(people[name], *score)
        people[name].post("/leaderboard/me/", {"listed": "on"})
    finish(client, 1, 100)
    start(member("Unfinished")[1])

    ada = people["Ada"]
    assert [text(ada, part) for part in ("#place", "#accuracy", "#rank")] == ["2nd", "80%", "2 / 4"]
    assert "1 took a better place, 2 the same and 1 a worse one" in text(ada, "#others")
    assert text(ada, "#ranking tbody") == "1 Ben 2nd 95% 2 Ada 2nd 80% 2 Di 2nd 80% 4 Cy 3rd 99%"
    assert text(ada, "#line") == (
        f"Sevens daily deal {days.today()}: I came 2nd · 80% accuracy · http://testserver/daily/"
    )
    assert "Ben" not in text(Client())
    User.objects.get(username="Ben").delete()
    assert text(ada, "#rank") == "1 / 3"


def test_a_streak_lasts_until_a_day_is_missed(client, days_pass):
    finish(client)
    days_pass()
    assert "streak of 1 day." in text(client)
    finish(client)
    assert "2 days in a row" in text(client, "#line")
    days_pass(2)
    finish(client)
    assert text(client, "#streak") == "1"


def test_an_attempt_is_reviewed_unasked(client, django_capture_on_commit_callbacks, monkeypatch):
    queued = []
    monkeypatch.setattr(reviews._queue, "add", lambda key, *job: queued.append(key))
    with django_capture_on_commit_callbacks(execute=True):
        finish(client)
    assert queued == [Review.objects.get(seat=0).pk]
    assert text(client, "#accuracy") == "Reviewing…"


def test_nothing_gives_the_deal_away_until_the_day_ends(days_pass):
    (_, owner), (_, other), nobody = member(), member("Ben"), Client()
    table = finish(owner)
    finish(other)
    url, salt = f"/replay/{table.deal.replay_key}/", Game.objects.get(pk=table.deal.id).salt

    def answers(client):
        parts = ("", "frames/", "review/?seat=0", "record.json", "preview.png")
        replies = [client.get(url + part) for part in parts]
        replies += [client.post(url + part, {"seat": 0, "move": 0}) for part in ("review/", "try/")]
        return [reply.status_code for reply in replies]

    def downloaded():
        return owner.get("/accounts/data/").json()["games"][0]

    ways_out = "#try, #share, [data-opens=share], [download], [property='og:image'], #salt"
    assert answers(other) == answers(nobody) == [403] * 7
    assert answers(owner) == [200, 200, 200, 403, 403, 302, 403]
    assert soup(owner.get(url)).select(ways_out) == []
    assert salt not in owner.get(url).text
    assert not {"hands", "moves", "salt"} & set(downloaded())

    days_pass()
    assert answers(nobody) == [200, 200, 200, 200, 200, 302, 302]
    assert len(soup(owner.get(url)).select(ways_out)) == 6
    assert record.read(nobody.get(url + "record.json").content).seal.salt == salt
    assert downloaded()["salt"] == salt


def test_nor_does_the_admin(client, admin_client, days_pass):
    table = finish(client, accuracy=50)
    hand = " ".join(DailyDeal.objects.get().hands[0])
    pages = [f"move/{Move.objects.first().pk}", f"review/{Review.objects.get().pk}"]

    def shown():
        game = admin_client.get(f"/admin/games/game/{table.deal.id}/change/")
        found = [admin_client.get(f"/admin/games/{page}/change/").status_code for page in pages]
        return hand in game.text, bool(soup(game).select(".field-text p")), found

    assert shown() == (False, False, [302, 302])
    days_pass()
    assert shown() == (True, True, [200, 200])


def test_a_past_day_is_practice_outside_rankings_and_the_record(client, days_pass):
    day, real = days.today(), finish(member()[1])
    assert client.post(f"/daily/{day}/").url == "/daily/"
    days_pass(20)
    assert soup(client.get("/daily/")).select(".earlier a")[-1]["href"] != f"/daily/{day}/"
    week_ago = f"/daily/{days.today() - timedelta(days=7)}/"
    assert soup(client.get(week_ago)).select_one(".earlier a")["href"] == f"/daily/{day}/"

    table = start(client, f"/daily/{day}/")
    assert (table.deal.game.dealt, table.cpu_seed) == (real.deal.game.dealt, real.cpu_seed)
    assert hints.are_offered(table)
    finish_game(table.key)
    assert client.get(f"/table/{table.key}/back/").url == f"/daily/{day}/"
    assert client.post(f"/table/{table.key}/next/", headers=HTMX).status_code == 200
    assert Attempt.objects.count() == Result.objects.count() == 1
    assert aliases.shown(Attempt.objects.get().alias) in text(client, "#ranking", f"/daily/{day}/")


@pytest.mark.parametrize("day", ["2025-02-30", "0001-01-01", "9999-12-31", "tomorrow"])
def test_other_days_have_no_deal(client, day):
    day = days.today() + timedelta(days=1) if day == "tomorrow" else day
    assert client.get(f"/daily/{day}/").status_code == 404
    assert client.post(f"/daily/{day}/").status_code == 404
    assert not DailyDeal.objects.exists()


def test_an_attempt_finished_late_is_in_the_record_but_not_the_ranking(days_pass):
    (_, late), (_, punctual) = member(), member("Ben")
    page, attempt = f"/daily/{days.today()}/", start(late)
    finish(punctual, place=4)
    days_pass()
    assert not start(late, page).kind.in_record
    assert "its ranking has closed" in text(late, path=page)
    finish_game(attempt.key)
    assert Result.objects.get(game=attempt.deal.id).place
    assert text(late, "#rank", page) == "Unranked"
    assert text(late, "#ranking tbody th", page) == aliases.shown(
        Attempt.objects.get(player__user__username="Ben").alias
    )
    assert text(punctual, "#rank", page) == "1 / 1"


@pytest.mark.parametrize(
    ("zone", "hours", "streak"),
    [("America/Los_Angeles", 26, "2"), ("America/Los_Angeles", 34, "1"), ("UTC", 26, "1")],
)
def test_a_streak_goes_on_with_the_players_own_next_day(client, monkeypatch, zone, hours, streak):
    monday = datetime(2026, 12, 7, 15, tzinfo=ZoneInfo("America/Los_Angeles"))
    for moment in (monday, monday + timedelta(hours=hours)):
        monkeypatch.setattr(timezone, "now", lambda moment=moment: moment)
        alive = "streak of 1 day" in text(client)
        deal = finish_game(client.post("/daily/", {"tz": zone}).url.split("/")[2]).deal
        Result.objects.filter(game=deal.id).update(started_at=moment)
    assert (alive, text(client, "#streak")) == (streak == "2", streak)


@pytest.mark.parametrize("looks", ["its player", "nobody"])
def test_a_review_that_failed_is_tried_again(client, monkeypatch, looks):
    _, ada = member()
    deal = finish(ada).deal
    ada.get("/daily/")
    stand_in(monkeypatch, None)
    finish_review(Review.objects.get().pk, deal.game)
    assert not Review.objects.exists()
    ada.get("/daily/") if looks == "its player" else do_what_is_due()
    assert Review.objects.get().game_id == deal.id
