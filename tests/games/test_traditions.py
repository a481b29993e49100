"""Parliament and Badam Satti, wherever a game goes."""

import csv
import io
import random
from itertools import count

import pytest

from games import tables
from games.coach.remarks import Remark
from games.models import Result, Score
from games.ratings.table import why_unrated
from games.replays import finding
from games.tables import matches
from rules_engine import Game, Rules, record, review
from tests.engine.positions import after, suit_each
from tests.positions import as_text, put_on_table
from tests.replays import finished
from tests.tables import finish_game, guest, solo, soup, step

pytestmark = pytest.mark.django_db
PARLIAMENT, BADAM_SATTI = map(Rules.preset, ("parliament", "badam_satti"))


def test_only_places_can_be_rated():
    assert [not why_unrated(rules, 4, ()) for rules in (PARLIAMENT, BADAM_SATTI)] == [True, False]


def test_the_first_turn_moves_round_the_table_and_is_kept_everywhere(client):
    key, firsts = solo(guest(client), PARLIAMENT, length=3).key, []
    for _ in range(3):
        client.post(f"/table/{key}/next/")
        deal = finish_game(key).deal
        firsts.append(deal.game.history[0].seat)
        downloaded = client.get(f"/replay/{deal.replay_key}/record.json").content
        assert record.read(downloaded).game == deal.game
        uploaded = client.post("/replay/", {"text": downloaded.decode()}).url.split("/")[2]
        assert finding.find(uploaded).positions[-1] == deal.game
        tried = client.post(f"/replay/{uploaded}/try/", {"move": 5, "seat": 1}).url.split("/")[2]
        assert tables.current(tried).deal.game.moves[:5] == deal.game.moves[:5]
    assert firsts == [(firsts[0] + n) % 4 for n in range(3)]


def test_a_high_ace_lies_last_on_the_layout_and_in_the_hand(client):
    game = suit_each(ace="high")
    key = put_on_table(solo(guest(client), game.rules).key, *as_text(game)).key
    page = soup(client.get(f"/table/{key}/"))
    row = [spot["data-spot"] for spot in page.select(".row.S [data-spot]")]
    assert row == [f"S{rank}" for rank in (*range(2, 11), *"JQKA")]
    assert [card["data-card"] for card in page.select("#hand .card")] == [
        s for s in row if s != "S7"
    ]


def test_pips_are_penalty_points_at_the_table_in_the_record_and_in_the_file(client):
    table = finish_game(solo(guest(client), BADAM_SATTI).key)
    penalties = [sum(card.rank for card in hand) for hand in table.deal.game.hands]
    shown = soup(client.get(f"/table/{table.key}/")).select(".sheet td:last-child")
    assert [int(cell.text) for cell in shown] == sorted(penalties)
    assert f"{penalties[0]} penalty point" in client.get("/history/?rules=badam_satti").text
    (row,) = csv.DictReader(io.StringIO(client.get("/history/export.csv").text))
    assert (row["Points"], row["Scoring"]) == (str(penalties[0]), "Pips, as penalty points")


def test_an_abandoned_game_keeps_the_pips_of_someone_already_eliminated(client):
    start = suit_each(passes=1, last_pass_by_choice=True, finish="first_out", scoring="pips")
    game = after(start, "D6 C6 pass H6 D5 C5 pass")
    key = put_on_table(solo(guest(client), game.rules).key, *as_text(game)).key
    with tables.editing(key) as table:
        matches.abandon(table)
    assert Result.objects.values_list("place", "points").get() == (4, -(91 - 7))


def test_a_review_shows_pips_as_penalties_with_the_least_first():
    game = finished("badam_satti")
    view, move = next(turn for turn in review.turns(game, 0) if len(turn[0].plays) > 1)
    options = Remark(review.judge(view, move, care=0.1), view).options()
    figures = [float(option["points"]) for option in options]
    assert figures == sorted(figures)
    assert figures[0] > 0


@pytest.mark.parametrize("way", ["chips", "pips"])
def test_a_single_game_has_the_games_places_whatever_its_points(client, way):
    rules = Rules(scoring=way, finish="first_out", passes=1)
    game = next(
        game
        for game in (random_game(rules, seed) for seed in count())
        if game.places[0] == 4 and game.points[0] > min(game.points)
    )
    key = solo(guest(client), rules).key
    hands, moves = as_text(game)
    put_on_table(key, hands, moves[:-1])
    step(key, moves[-1])
    assert tuple(Score.objects.order_by("position").values_list("place", flat=True)) == game.places
    page = soup(client.get(f"/table/{key}/"))
    assert "You came 4th" in page.select_one("#headline").text
    assert "You" in page.select("#result tbody tr")[-1].text


def random_game(rules, seed):
    rng = random.Random(seed)
    game = Game.deal(rules, 4, rng)
    while not game.is_over:
        game = game.play(rng.choice(game.legal_moves()))
    return game
