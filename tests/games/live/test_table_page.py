import random
from dataclasses import replace

import pytest

from games.live.presenter import render_table
from games.live.runner import decide
from games.words import seat_names
from rules_engine import JOKER, Rules
from rules_engine.cards import DECK
from tests.positions import as_text, find, put_on_table
from tests.tables import guest, solo, soup, step

pytestmark = pytest.mark.django_db
STUCK = Rules.preset("pai_qi"), Rules.preset("ristiseiska")
FACE_DOWN = Rules(passes=1, joker="force", eliminated_cards="face_down")


def page_at(client, rules, wanted):
    game = find(rules, wanted)
    key = put_on_table(solo(guest(client), rules).key, *as_text(game)).key
    return soup(client.get(f"/table/{key}/")), game.view(0)


def spots(page, selector):
    return {spot["data-spot"] for spot in page.select(f"[data-spot]{selector}")}


def names(cards):
    return set(map(str, cards))


def test_the_layout_and_hand_match_the_view(client):
    page, view = page_at(client, Rules(passes=1), lambda v: v.layout.stranded and v.plays)
    assert len(spots(page, "")) == 52
    assert spots(page, "[data-filled]") == names(view.layout.down)
    assert spots(page, ".stranded") == names(view.layout.stranded)
    assert spots(page, ".open") == names(view.layout.open)
    assert spots(page, ".playable") == names(view.plays)
    assert {card["data-card"] for card in page.select("#hand [data-card]")} == names(view.hand)
    assert {card["data-card"] for card in page.select("[data-playable]")} == names(view.plays)
    assert spots(page, ".mine") == names(view.hand)
    assert "4th eliminated" in page.select_one(".seats").text
    assert "0 cards" not in str(page)
    assert "Laid face up" in page.select_one(".log").text


def test_dead_spots(client):
    page, view = page_at(client, FACE_DOWN, lambda view: view.layout.dead)
    assert spots(page, ".dead") == names(view.layout.dead)
    assert "the spot is dead" in page.select_one(".log").text
    assert "left the game unseen" in page.select_one(".log").text


def test_a_tunnels_closed_end(client):
    page, view = page_at(client, Rules(ends="tunnel"), lambda view: view.layout.closed_ends)
    assert spots(page, ".closed") == names(view.layout.closed_ends)


def test_held_chips(client):
    page, view = page_at(client, Rules(), lambda view: view.held)
    chips = {chip.parent["data-spot"]: chip.text for chip in page.select(".held")}
    assert chips == {str(spot): f"Held {rounds}" for spot, rounds in view.held.items()}


def test_the_log_tells_of_a_forced_card(client):
    page, view = page_at(
        client, FACE_DOWN, lambda view: view.history and view.history[-1].answered_by == 0
    )
    seat, card = view.history[-1].seat, view.history[-1].move.joker_spot.label
    assert page.select_one(".log li").text == (
        f"CPU{seat} put the joker on {card}. You had to play {card} and took the joker."
    )


def test_seats_read_in_turn_order_with_passes_left(client):
    page, view = page_at(client, Rules(), lambda view: view.seats[2].passes_used == 2)
    seats = page.select(".seat")
    assert [seat.b.text for seat in seats] == ["You", "CPU1", "CPU2", "CPU3"]
    assert [seat.small.text for seat in seats[1:]] == ["Normal"] * 3
    assert len({seat.select_one(".face")["class"][1] for seat in seats}) == 4
    assert [dot.name for dot in seats[2].select(".dots > *")] == ["i", "s", "s"]
    assert seats[2].select_one(".backs")["aria-label"] == f"{view.seats[2].cards} cards"
    assert len(seats[2].select(".backs i")) == view.seats[2].cards
    assert page.select(".seat[aria-current]") == seats[:1]


@pytest.mark.parametrize(
    "rules", [Rules(), FACE_DOWN, Rules(joker="bridge", ends="linked"), *STUCK]
)
def test_not_a_byte_depends_on_hidden_cards(client, rules):
    """So neither a card nor whether a pass was forced can be read from an update."""
    me, rng = guest(client), random.Random(1)
    table = solo(me, rules)
    while table.is_playing:
        game = table.deal.game
        hidden = [*game.removed, *(card for hand in game.hands[1:] for card in hand)]
        hidden = [c for c in hidden if c != JOKER or game.view(0).joker_holder is None]
        swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
        other = replace(
            game,
            **{
                part: tuple(frozenset(swap.get(c, c) for c in hand) for hand in getattr(game, part))
                for part in ("hands", "dealt")
            },
            removed=frozenset(swap.get(card, card) for card in game.removed),
            history=tuple(
                turn
                if turn.as_seen_by(0) == turn
                else replace(turn, move=replace(turn.move, card=rng.choice(DECK)))
                for turn in game.history
            ),
        )
        swapped = replace(table, deal=replace(table.deal, game=other))
        for viewer, log_from in ((me.identity, 0), (None, len(game.history))):
            pages = {render_table(each, viewer, log_from=log_from) for each in (table, swapped)}
            assert len(pages) == 1
        if game.turn == 0:
            assert len({decide(g.view(0), "normal", "seed") for g in (game, other)}) == 1
        table = step(table.key, rng=rng)


def test_namesakes_are_told_apart():
    seats = [("Ann", ""), ("", "easy"), ("ann", ""), ("(2) Ann", ""), ("", "easy"), ("", "")]
    assert seat_names(seats) == ["Ann", "CPU1", "(2) ann", "(3) Ann", "CPU2", "Guest"]
