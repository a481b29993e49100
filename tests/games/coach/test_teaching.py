"""The review at a result, Can you find it?, and progress in the record."""

import re

import pytest
from django.test import Client

from games import tables
from games.coach import at_result, reviews
from games.coach.tips import TIPS
from games.live import broadcast, runner
from games.models import Review
from games.tables import actions
from rules_engine.contrast import Theme
from tests.coach import finish_review, play_badly, reviewed_game, stand_in
from tests.tables import HTMX, guest, solo, soup

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _quiet(monkeypatch):
    stand_in(monkeypatch)
    at_result._changes.clear()


def test_the_result_starts_the_review_and_shows_each_game_of_a_match(client):
    table = play_badly(solo(guest(client), length=3))
    games = [table.deal]
    actions.next_game(table.key, table.people[0].identity)
    url = f"/table/{table.key}/review/"
    assert client.post(url).text == ""  # a game is being played
    games.append(play_badly(tables.current(table.key)).deal)
    lazy = soup(client.get(f"/table/{table.key}/")).select_one(".coached[hx-trigger=load]")
    assert lazy["hx-post"] == url
    assert not Review.objects.exists()
    assert Client().post(url).status_code == 403

    assert soup(client.post(url)).select("[hx-get] progress")
    for deal in games:
        finish_review(Review.objects.get(game=deal.id).pk, deal.game)
    panel = soup(client.get(url))
    assert not panel.select("[hx-get]")
    assert not re.search(r"\d", panel.text)  # the figures are in the replay
    page = soup(client.get(panel.select("a")[-1]["href"]))
    for deal, line in zip(games, page.select(".entry"), strict=True):
        found = reviews.findings(Review.objects.get(game=deal.id), deal.game)
        if found.errors:
            assert f"accuracy {found.accuracy:.0f}%" in line.text
            has_won = deal.game.places[0] == 1
            assert ("a needless risk" if has_won else "have changed the result") in line.text
            assert line.a["href"] == f"/replay/{deal.replay_key}/find/{found.errors[0].number}/"


def test_showing_another_servers_moves_makes_a_server_busy_too(client, monkeypatch):
    table = solo(guest(client))
    monkeypatch.setattr(runner, "schedule", lambda table, standby: None)
    assert not at_result.is_busy()
    for _ in range(at_result.BUSY_CHANGES):
        broadcast._pass_on(table)
    assert at_result.is_busy()


def test_a_busy_server_offers_a_button(client):
    url = f"/table/{play_badly(solo(guest(client))).key}/review/"
    for _ in range(at_result.BUSY_CHANGES):
        at_result.note_change()
    assert soup(client.get(url.removesuffix("review/"))).select(".coached:not([hx-post]) button")
    assert soup(client.post(url)).button.text == "Review my game"
    assert not Review.objects.exists()
    assert soup(client.post(url, {"asked": "yes"})).progress


def test_can_you_find_it_goes_through_the_errors(client, monkeypatch):
    table, findings = reviewed_game(client, monkeypatch)
    first, second, *_ = findings.errors
    base = f"/replay/{table.deal.replay_key}/find/"
    url = f"{base}{first.number}/"
    assert not soup(client.get(url)).select(".better, .odds, [data-shade]")
    assert soup(client.post(url, {"move": first.played}, headers=HTMX)).select("[data-wrong]")
    for move, heading in ((first.best, "That’s it!"), ("answer", "Here is why.")):
        page = soup(client.post(url, {"move": move}, headers=HTMX))
        assert page.select_one("#why strong").text == heading
        assert page.select_one("#onward .primary")["href"] == (
            f"{base}{second.number}/?from={first.number}"
        )
    no_error = min(set(range(1, 99)) - {error.number for error in findings.errors})
    assert {client.get(f"{base}{n}/").status_code for n in (0, no_error, 10**30)} == {404}


def test_a_review_stored_without_odds_keeps_its_accuracy_and_still_teaches(client, monkeypatch):
    table, findings = reviewed_game(client, monkeypatch)
    kept = "number", "played", "points", "loss", "mark"
    old = [{name: v[name] for name in kept} for v in Review.objects.get().verdicts]
    Review.objects.update(verdicts=old)
    assert reviews.findings(Review.objects.get(), table.deal.game).accuracy == findings.accuracy
    error = findings.errors[0]
    url = f"/replay/{table.deal.replay_key}/find/{error.number}/"
    assert soup(client.post(url, {"move": error.best})).select("#why .odds.with-points")
    assert f"accuracy {findings.accuracy:.0f}%" in client.get("/history/").text


def test_the_record_shows_the_trend_and_the_most_costly_habit(client, monkeypatch):
    for accuracy, theme, loss in ((40, "dots", 0.9), (80, "delay", 0.01)):
        table, _findings = reviewed_game(client, monkeypatch)
        verdicts = [{"theme": theme, "loss": loss}] * 2 + [{"theme": "subtle", "loss": 3}]
        Review.objects.filter(game=table.deal.id).update(accuracy=accuracy, verdicts=verdicts)
        page = soup(client.get("/history/"))
        assert len(page.select("svg.trend")) == (0 if accuracy == 40 else 1)  # one game is no trend
    assert [each.text for each in page.select(".accuracy")] == ["accuracy 80%", "accuracy 40%"]
    assert "from 40% to 60%" in page.select_one("#progress svg")["aria-label"]
    assert page.select_one("#habit p").text == TIPS[Theme.DOTS].habit
    assert page.select_one("#habit .primary")["href"] == "/puzzles/?theme=dots"
    assert len(page.select(".figures > div")) == 4
    assert not page.select(".breakdown[open]")
