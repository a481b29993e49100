import random

import pytest

from rules_engine import JOKER, BadDeal, Game, Rules
from rules_engine.cards import DECK, ROWS
from tests.engine.positions import after, assert_shows, legal, suit_each


def sizes(game):
    return [len(hand) for hand in game.dealt]


@pytest.mark.parametrize(
    ("players", "expected"),
    [(2, [26, 26]), (3, [18, 17, 17]), (5, [11, 11, 10, 10, 10]), (6, [9, 9, 9, 9, 8, 8])],
)
def test_all_cards_are_dealt_singly(players, expected):
    assert sizes(Game.deal(Rules(), players, random.Random(1), first=0)) == expected


def test_the_longer_hands_start_at_the_seat_with_the_first_card():
    assert sizes(Game.deal(Rules(), 5, random.Random(1), first=4)) == [11, 10, 10, 10, 11]


def test_any_seat_may_get_the_first_card():
    deals = [Game.deal(Rules(), 3, random.Random(seed)) for seed in range(20)]
    assert {sizes(game).index(18) for game in deals} == {0, 1, 2}


def test_a_seed_fixes_the_deal_and_no_seed_does_not():
    assert Game.deal(Rules(), 4, random.Random(1)) == Game.deal(Rules(), 4, random.Random(1))
    assert Game.deal(Rules()).dealt != Game.deal(Rules()).dealt


@pytest.mark.parametrize("joker", ["force", "bridge"])
def test_the_joker_is_a_53rd_card(joker):
    assert frozenset().union(*Game.deal(Rules(joker=joker)).dealt) == {*DECK, JOKER}


@pytest.mark.parametrize("players", [0, 1, 7])
def test_two_to_six_play(players):
    with pytest.raises(BadDeal, match=f"2 to 6 players, not {players}"):
        Game.deal(Rules(), players)


@pytest.mark.parametrize(
    ("joker", "hands", "message"),
    [
        ("none", [DECK[:26], DECK[25:]], "♥K is dealt twice"),
        ("none", [DECK[:26], DECK[27:]], "♦A is not dealt"),
        ("none", [DECK[:25], DECK[27:]], "♥K, ♦A are not dealt"),
        ("none", [DECK[:25], DECK[25:]], "the hands have 25, 27 cards"),
        ("none", [DECK[:26], [*DECK[26:], JOKER]], "these rules have no joker"),
        ("force", ROWS, "the joker is not dealt"),
        ("force", [[*DECK[:26], JOKER], [*DECK[26:], JOKER]], "the joker is dealt twice"),
    ],
)
def test_an_impossible_deal_is_refused(joker, hands, message):
    with pytest.raises(BadDeal, match=message):
        Game.from_hands(Rules(joker=joker), hands)


def test_the_sevens_go_down_before_the_first_turn():
    game = suit_each()
    assert_shows(
        game,
        """
        ♠ . . . . . _ 7 _ . . . . .
        ♥ . . . . . _ 7 _ . . . . .
        ♦ . . . . . _ 7 _ . . . . .
        ♣ . . . . . _ 7 _ . . . . .
        """,
    )
    assert [seat.cards for seat in game.seats] == [12, 12, 12, 12]


@pytest.mark.parametrize(("opener", "seat"), [("S7", 0), ("H7", 1), ("D7", 2), ("C7", 3)])
def test_whoever_was_dealt_the_opener_starts(opener, seat):
    assert suit_each(opener=opener).turn == seat


def test_without_laid_sevens_the_opener_is_the_only_first_move():
    assert legal(suit_each(lay_sevens=False, opener="S7", joker="force")) == {"S7"}


def test_without_laid_sevens_an_empty_row_is_open_at_its_seven():
    game = after(suit_each(lay_sevens=False), "D7")
    assert_shows(
        game,
        """
        ♦ . . . . . _ 7 _ . . . . .
        ♣ . . . . . . _ . . . . . .
        """,
    )
    assert legal(game) == {"C7", "pass"}
