"""Show me: where it is offered, what it steps through, and what it keeps back."""

import random
from dataclasses import replace
from itertools import pairwise

import pytest
from django.test import Client
from django.urls import resolve

from games.board.seats import Person
from games.capacity import lanes
from games.coach import show_me
from games.coach.line_steps import Telling
from games.models import PuzzleTry
from games.replays import finding
from games.tables.kinds import Secret
from rules_engine import duel, puzzles
from rules_engine.consequences import Kind
from tests.coach import reviewed_game
from tests.tables import HTMX, soup

pytestmark = pytest.mark.django_db

SEARCHES = [puzzle for puzzle in puzzles.load() if not puzzle.is_duel]
PUZZLE = next(p for p in SEARCHES if p.preset == "standard" and len(p.view.still_playing) == 4)
URL = f"/puzzles/{PUZZLE.key}/"


def answered(client, url, move="answer", **fields):
    return soup(client.post(url, {"move": move, **fields}, headers=HTMX))


def shown(client, page):
    return soup(client.get(page.select_one("#show-me")["href"]))


def steps(page):
    return [str(step) for step in page.select("template.step")]


def swapped(game):
    hidden = [card for n, hand in enumerate(game.hands) if n != game.turn for card in hand]
    random.Random(1).shuffle(hidden)
    hands = [
        hand if n == game.turn else frozenset(hidden.pop() for _ in hand)
        for n, hand in enumerate(game.hands)
    ]
    return replace(game, hands=tuple(hands))


@pytest.mark.parametrize("puzzle", SEARCHES[::60], ids=lambda puzzle: puzzle.key)
def test_each_move_gets_a_few_turns_and_every_skip_is_said(puzzle):
    moves = puzzle.solutions[0], puzzle.verdict.played
    line, found = show_me._line(puzzle.view, *moves, puzzle.verdict.consequence)
    people = [Person(f"P{seat}", seat) for seat in range(puzzle.view.players)]
    every = Telling(line, found, people, is_guess=True).steps()
    for is_better, move in zip((True, False), moves, strict=True):
        branch = [step for step in every if step.is_better is is_better]
        assert branch[0].game.view(puzzle.view.turn) == puzzle.view
        assert branch[1].game.history[-1].move == move
        assert len(branch) <= puzzle.view.players + 5
        for before, step in pairwise(branch):
            turns = len(step.game.history) - len(before.game.history)
            assert turns == 1 or step.text.shown == f"Skipping ahead {turns} turns."
        assert [bool(step.point) for step in branch] == [False] * (len(branch) - 1) + [True]
        if found and found.kind is Kind.RUNS_OUT:
            assert (f"P{found.rival}\u2069 runs out" in branch[-1].point.shown) is is_better
    better, worse = (step.point.shown.split(".")[0] for step in every if step.point)
    assert better != worse


def test_swapping_hidden_cards_changes_nothing_after_a_puzzle(client, monkeypatch):
    page = answered(client, URL)
    before = shown(client, page)
    assert "a guess" in before.select_one("#told").text
    assert before.select("#layout [data-shade]")
    assert before.select("#open-hands [data-shade]")
    show_me._line.cache_clear()
    monkeypatch.setitem(vars(PUZZLE), "game", swapped(PUZZLE.game))
    assert steps(shown(client, page)) == steps(before) != []


def test_a_replay_offers_it_after_each_error_from_what_the_seat_knew(client, monkeypatch):
    table, findings = reviewed_game(client, monkeypatch)
    replay = finding.find(table.deal.replay_key)
    frames = client.get(f"/replay/{replay.key}/frames/?seat=0").json()["frames"]
    offered = [number for number, frame in enumerate(frames) if 'id="show-me"' in frame]
    assert offered == [e.number for e in findings.errors if e.number < replay.last_move]

    number = offered[0]
    page = soup(client.get(f"/replay/{replay.key}/?move={number}&hands=open"))
    before = shown(client, page)
    assert before.select_one("#way-back")["href"].endswith(f"?move={number}&seat=0#show-me")
    show_me._line.cache_clear()
    replay.positions[number - 1] = swapped(replay.positions[number - 1])
    monkeypatch.setattr(finding, "find", lambda key: replay)
    assert steps(shown(client, page)) == steps(before)


def test_a_secret_deal_and_a_move_that_was_no_error_have_no_line(client, monkeypatch):
    table, findings = reviewed_game(client, monkeypatch)
    base, errors = f"/replay/{table.deal.replay_key}/show/", [e.number for e in findings.errors]
    no_error = min(set(range(1, 99)) - set(errors))
    assert {client.get(f"{base}{n}/").status_code for n in (0, no_error, 10**30)} == {404}
    secret = Secret("Not yet.", frozenset([table.people[0].identity]))
    monkeypatch.setattr(finding, "secret_of", lambda game: secret)
    assert client.get(f"{base}{errors[0]}/").status_code == 200
    assert Client().get(f"{base}{errors[0]}/").status_code == 403


def test_no_address_gives_an_untried_puzzle_away(client):
    assert not soup(client.get(URL)).select("#show-me")
    assert not answered(client, URL, PUZZLE.verdict.played).select("#show-me")
    page, stranger = answered(client, URL), Client()
    assert stranger.get(page.select_one("#show-me")["href"]).url == URL
    back = shown(client, page).select_one("#way-back")["href"]
    assert not soup(stranger.get(back)).select("#why, .better")
    assert PuzzleTry.objects.count() == 1


def test_the_way_back_is_to_the_answer_as_it_was_and_counts_for_nothing(client):
    answered(client, URL, wrong := PUZZLE.verdict.played)
    page = answered(client, f"{URL}?rules=all", PUZZLE.solutions[0], tried=wrong, slipped="1")
    again = soup(client.get(shown(client, page).select_one("#way-back")["href"]))
    for part in ("#why", "#onward", "#layout"):
        assert again.select_one(part).text == page.select_one(part).text
    assert not PuzzleTry.objects.get().solved_later


def test_an_odd_address_is_refused_or_falls_back(client):
    answered(client, URL)
    for query in ({"better": PUZZLE.verdict.played}, {"worse": PUZZLE.solutions[0]}, {"worse": ""}):
        assert client.get(f"{URL}show/", query).status_code == 404
    for back in ("//example.com/", "https://example.com/", "javascript:1", "/\\example.com"):
        page = soup(client.get(f"{URL}show/", {"back": back, "step": "-1"}))
        assert page.select_one("#way-back")["href"] == f"{URL}#show-me"
        assert page.select_one("#frame")["data-step"] == "0"


def test_win_from_here_gets_an_exact_line_from_the_turn_that_was_asked_about(client):
    puzzle = next(puzzle for puzzle in puzzles.load() if puzzle.is_duel)
    (_, wins), (view, _), *_ = duel.winning_line(puzzle.game)
    page = shown(client, answered(client, f"/puzzles/{puzzle.key}/", line=str(wins[0])))
    assert "guess" not in page.select_one("#table").text
    hand = page.select_one("#hand").select("[data-card]")
    assert {card["data-card"] for card in hand} == set(map(str, view.hand))
    won, lost = (str(point) for point in page.find_all("strong") if point.find_parent(id="told"))
    assert won != lost


def test_it_waits_for_hard_to_compile_and_has_a_lane_to_itself(client, monkeypatch):
    answered(client, URL)
    monkeypatch.setattr(show_me, "is_warming_up", lambda: True)
    response = client.get(f"{URL}show/")
    assert response["Refresh"]
    assert soup(response).select("#way-back")
    assert not steps(soup(response))
    for path in (f"{URL}show/", "/replay/key/show/1/"):
        assert resolve(path).func.lane is lanes.LINES


def test_a_puzzle_at_its_japanese_address_has_its_line_there_too(client):
    address = answered(client, f"/ja{URL}").select_one("#show-me")["href"]
    page = soup(Client(headers={"Accept-Language": "en"}).get(address, follow=True))
    assert address.startswith("/ja/")
    assert page.html["lang"] == "ja"
