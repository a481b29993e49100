"""The British and Indian options."""

import json
import random

import pytest

from rules_engine import BadRecord, Game, Record, Rules, record
from rules_engine.ai import choose_move
from rules_engine.ai.analysis import evaluate
from tests.engine.positions import after, legal, position, suit_each

WESTERN = {"passes": None, "hold_back": False, "lay_sevens": False, "finish": "first_out"}
PARLIAMENT = Rules(**WESTERN, ace="high", opener="any")
PIPS = {"finish": "first_out", "scoring": "pips"}


def test_the_presets():
    assert Rules.preset("parliament") == PARLIAMENT
    assert Rules.preset("badam_satti") == Rules(**WESTERN, opener="H7", scoring="pips")


def test_a_high_ace_follows_the_king_and_not_the_two():
    game = position("♠ . 2 3 4 5 6 7 8 9 10 J Q _", "SA SK", "", ace="high")
    assert legal(game) == {"SK", "pass"}
    assert set(map(str, game.layout.with_cards(game.layout.open).open)) == {"SA"}


@pytest.mark.parametrize("first", range(4))
def test_with_any_opener_the_seat_of_the_first_card_begins_and_the_record_says_which(first):
    game = Game.deal(PARLIAMENT, 4, random.Random(first), first)
    written = record.write(Record(game))
    assert game.turn == json.loads(written)["first"] == first
    assert record.read(written).game == game


@pytest.mark.parametrize(
    ("change", "message"),
    [({}, '"first" is missing'), *(({"first": x}, "from 0 to 3") for x in (4, -1, "Mio", None))],
)
def test_a_bad_first_seat_is_named(change, message):
    written = record.as_dict(Record(Game.deal(PARLIAMENT)))
    del written["first"]
    with pytest.raises(BadRecord, match=message):
        record.read(json.dumps(written | change))


def test_other_records_neither_write_nor_read_the_new_keys():
    game = suit_each()
    written = record.as_dict(Record(game))
    assert {"first", "ace", "scoring"}.isdisjoint({*written, *written["rules"]})
    assert record.read(json.dumps(written | {"first": "Mio"})).game == game


def test_an_eliminated_hand_costs_its_pips_even_before_the_end():
    game = after(suit_each(passes=1, last_pass_by_choice=True, **PIPS), "pass C6 S6 H6 pass")
    assert game.points_so_far(2) == -(sum(range(1, 14)) - 7)


@pytest.mark.parametrize(("options", "moves"), [({}, {"SA", "HK"}), (PIPS, {"HK"})])
def test_normal_sheds_the_high_card_only_when_pips_count(options, moves):
    rows = """
        ♠ _ 2 3 4 5 6 7 8 9 10 J Q K
        ♥ A 2 3 4 5 6 7 8 9 10 J Q _
        ♦ _ 2 3 4 5 6 7 8 9 10 J Q K
    """
    view = position(rows, "SA HK", "DA", hold_back=False, **options).view(0)
    assert {str(choose_move(view, "normal", random.Random(n))) for n in range(20)} == moves


def test_hard_counts_the_pips_that_it_will_be_left_with():
    for seed in range(200):
        rng = random.Random(seed)
        games = [Game.deal(Rules.preset("badam_satti"), 2, rng)]
        while not games[-1].is_over:
            games.append(games[-1].play(rng.choice(games[-1].legal_moves())))
        game = games[-3]  # the loser's last turn; with two players every card is known
        if len(game.hands[game.turn]) == 2 and len(game.legal_moves()) == 2:
            break
    hand = game.hands[game.turn]
    worth = evaluate(game.view(game.turn), rng, effort=0.1).points
    assert worth == {move: -sum(c.rank for c in hand - {move.card}) for move in game.legal_moves()}
