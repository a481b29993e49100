import pytest

from games import tables
from games.models import Game, Match, Result, Score
from games.tables import actions
from rules_engine import scoring
from tests.tables import HTMX, finish_game, finish_match, guest, solo, soup

pytestmark = pytest.mark.django_db


def page(client, key):
    return soup(client.get(f"/table/{key}/"))


@pytest.mark.parametrize("length", [1, 3, 5])
def test_a_match_stores_its_games_and_standings(client, length):
    finish_match(solo(guest(client), length=length).key)
    games = list(Game.objects.order_by("number").values_list("places", flat=True))
    assert len(games) == length
    stored = Score.objects.order_by("position").values_list("points", "place")
    assert list(stored) == [(s.points, s.place) for s in scoring.standings(games, 4)]
    assert Match.objects.get().status == "finished"


def test_the_first_card_moves_on_one_seat_a_game(client):
    finish_match(solo(guest(client), players=3, length=5).key)
    # Of three hands, the one that gets the first card is the longer.
    longer = [[len(h) for h in game.hands].index(18) for game in Game.objects.order_by("number")]
    assert longer == [(longer[0] + n) % 3 for n in range(5)]


def test_standings_between_games_and_a_scoreboard_in_the_next(client):
    key = solo(guest(client), length=3).key
    points = finish_game(key).deal.game.points
    between = page(client, key)
    assert between.select_one("#next").text == "Next game"
    assert between.select_one(".result .you td:last-child").text == str(points[0])
    second = soup(client.post(f"/table/{key}/next/", headers=HTMX))
    assert "Game 2 of 3" in second.text
    assert [int(dd.text) for dd in second.select(".scoreboard dd")] == sorted(points, reverse=True)


def test_next_game_pressed_twice_deals_once(client):
    me = guest(client)
    key = solo(me, length=3).key
    finish_game(key)
    actions.next_game(key, me.identity)
    actions.next_game(key, me.identity)
    assert Game.objects.count() == 2


def test_a_rematch_starts_from_nothing_at_the_same_table(client):
    key = solo(guest(client), length=3).key
    finish_match(key)
    final = page(client, key)
    assert final.select_one("#next").text == "Rematch"
    assert any(said in final.select_one("#headline").text for said in ("the match", "shared win"))
    client.post(f"/table/{key}/next/")
    deal = tables.current(key).deal
    assert (deal.number, deal.earlier_places, Match.objects.count()) == (1, (), 2)


def test_abandoning_a_match_keeps_its_finished_games(client):
    me = guest(client)
    key = solo(me, length=3).key
    finish_game(key)
    actions.next_game(key, me.identity)
    actions.leave(key, me.identity)
    results = Result.objects.order_by("game__number")
    assert [(r.game.status, r.abandoned) for r in results] == [
        ("finished", False),
        ("abandoned", True),
    ]
    assert Match.objects.get().status == "abandoned"
