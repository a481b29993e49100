"""The result: its sentence, its sheet and its plain words."""

import random
import re
from collections import Counter

import pytest

from games.board.story import sentence
from rules_engine import Card, Game, Rules
from rules_engine.ai import choose_move
from rules_engine.story import Block, stories
from tests.engine.random_games import random_rules
from tests.positions import as_text, find, put_on_table
from tests.replays import finished, positions
from tests.tables import finish_game, guest, solo, soup, step

NAMES = ["P0", "P1", "P2", "P3", "P4", "P5"]


def random_game(rng):
    rules = random_rules(rng)
    game = Game.deal(rules, rng.randint(2, 6), rng)
    while not game.is_over:
        normal = choose_move(game.view(game.turn), "normal", rng)
        game = game.play(rng.choice([normal, rng.choice(game.legal_moves())]))
    return game


def cards_in(text):
    signs = re.findall(r"([♠♥♦♣])(\w+)", text)
    return [Card.parse("SHDC"["♠♥♦♣".index(suit)] + rank) for suit, rank in signs]


def check(text, seat, steps):
    """Reads a sentence as a player would, and holds each claim against the game."""
    game = steps[-1]
    turns = list(zip(game.history, steps, strict=False))
    other = int(match[1]) if (match := re.search(r"P(\d)", text)) else None
    assert ("our passes ran out" in text) == game.seats[seat].eliminated
    if found := re.search(r"sat on the \S+ for (\d+) rounds", text):
        holder, blocked = (seat, other) if text.startswith("You sat") else (other, seat)
        card, *waiting = cards_in(text)
        sitting = [
            before
            for turn, before in turns
            if turn.seat == holder and before.hands[blocked] and turn.move.card != card
            if str(card) in map(str, before.legal_moves())
        ]
        assert len(sitting) == int(found[1]) >= 2
        assert waiting
        for before in sitting:
            assert set(waiting) <= before.hands[blocked] - before.layout.open
            for behind in waiting:
                row = before.layout.spots(card.suit)
                low, high = sorted(map(row.index, (card, behind)))
                between = set(row[low:high])
                assert between.isdisjoint(before.layout.row(card.suit).run)
        return "block"
    if "he tunnel closed the row" in text:
        end, *stranded = cards_in(text)
        closed = next(step for step in steps if end in step.layout.closed_ends)
        assert stranded
        assert set(stranded) <= closed.hands[seat]
        assert {card.suit for card in stranded} == {end.suit}
        return "shut"
    passes = [
        len(before.legal_moves()) > 1
        for turn, before in turns
        if turn.seat == seat and turn.move.is_pass
    ]
    if found := re.match(r"You had nothing to play on (\d+) turns", text):
        assert passes == [False] * int(found[1])
        return "stuck"
    if found := re.match(r"You passed (\d+) times? when you could have played", text):
        assert sum(passes) == int(found[1])
        return "chose"
    if text == "Everyone else ran out of passes.":
        assert [s.eliminated for s in game.seats] == [n != seat for n in range(game.players)]
        return "outlasted"
    first, second = (seat, other) if text.startswith("You finished") else (other, seat)
    then = next(after for after in steps[1:] if not after.hands[first])
    assert then.history[-1].went_out
    assert len(then.hands[second]) == int(re.search(r"still had (\d+) card", text)[1])
    if first == seat:
        assert len(then.hands[second]) == min(len(hand) for hand in then.hands if hand)
    return "race"


@pytest.mark.thorough
def test_every_sentence_is_true_under_random_rules():
    rng, kinds = random.Random(13), Counter()
    for _ in range(250):
        game = random_game(rng)
        steps = positions(game)
        for seat, story in enumerate(stories(game)):
            text = sentence(story, seat, game.seats[seat].eliminated, NAMES)
            kinds[check(text, seat, steps)] += 1
    assert set(kinds) == {"block", "shut", "stuck", "chose", "outlasted", "race"}


def test_a_card_that_went_down_is_not_blamed_once_the_tunnel_has_closed_its_row():
    rng, kinds = random.Random(8), Counter()
    for _ in range(40):
        game = Game.deal(Rules(ends="tunnel", finish="first_out", passes=None), 4, rng)
        while not game.is_over:
            game = game.play(choose_move(game.view(game.turn), "normal", rng))
        steps = positions(game)
        for seat, story in enumerate(stories(game)):
            kinds[check(sentence(story, seat, False, NAMES), seat, steps)] += 1
            if isinstance(story, Block):
                ends = [
                    any(end.suit == story.card.suit for end in step.layout.closed_ends)
                    for step in steps[:-1]
                ]
                assert not any(ends) or story.card not in steps[ends.index(True)].layout.down
    assert kinds["block"]
    assert kinds["shut"]


def test_an_unfinished_game_has_no_story():
    with pytest.raises(ValueError, match="not over"):
        stories(Game.deal(Rules()))


def result_of(client, game, **options):
    hands, moves = as_text(game)
    key = solo(guest(client), game.rules, players=game.players, **options).key
    put_on_table(key, hands, moves[:-1])
    step(key, moves[-1])
    return key, soup(client.get(f"/table/{key}/"))


def rows(page):
    return [[cell.text for cell in row.select("td, th")] for row in page.select(".sheet tr")]


@pytest.mark.django_db
def test_a_replay_tells_the_story_only_to_the_player(client):
    _key, page = result_of(client, finished())
    assert "Your passes ran out after" in page.select_one("#story").text
    assert "0 cards" not in str(page)
    address = page.select_one("#replay")["href"] + "?move=999"
    assert soup(client.get(address)).select_one("#story") == page.select_one("#story")
    assert soup(type(client)().get(address)).select("#result, #story")[-1]["id"] == "result"


@pytest.mark.django_db
def test_a_match_has_a_sheet_of_points_game_by_game(client):
    key, games = solo(guest(client), length=3).key, []
    for _ in range(2):
        client.post(f"/table/{key}/next/")
        games.append(finish_game(key).deal.game.points)
    head, *lines = rows(soup(client.get(f"/table/{key}/")))
    assert head == ["Match", "1", "2", "3", "Points"]
    for _place, name, *points in lines:
        first, second = (game[0 if name == "You" else int(name[-1])] for game in games)
        assert points == [str(first), str(second), "", str(first + second)]


@pytest.mark.django_db
def test_chips_are_itemised(client):
    game = finished("chips")
    head, *lines = rows(result_of(client, game)[1])
    assert head[1:] == ["Passes", "Cards", "Won", "Chips"]
    for _place, name, *figures in lines:
        seat = 0 if name == "You" else int(name[-1])
        passes, cards, pool, total = (int(text.replace("\u2212", "-")) for text in figures)
        assert passes == -game.seats[seat].passes_used
        assert cards == -game.seats[seat].cards or pool == sum(s.passes_used for s in game.seats)
        assert passes + cards + pool == total == game.points[seat]


@pytest.mark.django_db
def test_chips_fall_as_passes_are_paid(client):
    rules = Rules.preset("chips")
    game = find(rules, lambda view: [seat.passes_used for seat in view.seats] == [2, 0, 1, 0])
    key = put_on_table(solo(guest(client), rules).key, *as_text(game)).key
    page = soup(client.get(f"/table/{key}/"))
    assert [chips.text for chips in page.select(".seat .chips")] == ["\u22122", "0", "\u22121", "0"]
    assert page.select_one("#pass .chips").text == "\u22122"
