"""Covering and giving: what the worked games do not show."""

import json
import random

import pytest

from rules_engine import BadRecord, Card, Game, IllegalMove, Move, Record, Rules, record, spelling


def first(preset, test):
    """The first position of random games whose mover's view passes `test`."""
    rng = random.Random(1)
    while True:
        game = Game.deal(Rules.preset(preset), 4, rng)
        while not game.is_over:
            if test(game.view(game.turn)):
                return game
            game = game.play(rng.choice(game.legal_moves()))


def covering(view):
    return not view.plays


def giving(view):
    return view.asker is not None and view.hand & view.layout.open and view.hand - view.layout.open


@pytest.mark.parametrize(
    ("preset", "test", "move", "message"),
    [
        ("pai_qi", covering, "pass", "a player who is stuck covers a card"),
        ("pai_qi", covering, "cover:{absent}", "is not in this player's hand"),
        ("pai_qi", covering, "give:{held}", "nobody is waiting for a card"),
        ("pai_qi", lambda view: view.plays, "cover:{held}", "who can play may not cover"),
        ("sjuan", giving, "give:{open}", "is playable, so it may not be given"),
        ("sjuan", giving, "{open}", "must give a card"),
        ("sjuan", giving, "pass", "must give a card"),
        ("sjuan", lambda view: view.is_extra_play, "pass", "play again or stop"),
        ("sjuan", lambda view: view.plays, "stop", "no extra play to stop"),
        ("western", covering, "cover:{held}", "no card is covered under these rules"),
    ],
)
def test_a_refusal_says_why(preset, test, move, message):
    game = first(preset, test)
    hand = game.hands[game.turn]
    cards = {"held": min(hand), "absent": min(game.hands[game.turn - 1])}
    with pytest.raises(IllegalMove, match=message):
        game.play(move.format(**cards, open=min(hand & game.layout.open, default="")))


def test_covering_loses_the_own_cards_behind_it_once():
    def has_two_in_line(view):
        return covering(view) and {Card.parse("H5"), Card.parse("H3")} <= view.hand - view.killed

    game, five, three = first("pai_qi", has_two_in_line), Card.parse("H5"), Card.parse("H3")
    assert game.view(game.turn).lost_with(five)[0] == five
    assert three in game.view(game.turn).lost_with(five)
    assert five not in game.view(game.turn).lost_with(three)
    assert game.play("cover:H5").view(game.turn).lost_with(three) == ()


def test_the_piles_are_shown_at_the_end_and_not_before():
    game = first("pai_qi", covering)
    seat, move = game.turn, game.legal_moves()[0]
    game = game.play(move)
    assert game.view(seat).pile(seat) == (move.card,)
    assert game.view(None).pile(seat) == ()
    assert str(game.view(None).history[-1].move) == "cover"
    while not game.is_over:
        game = game.play(game.legal_moves()[0])
    pile = game.view(None).pile(seat)
    assert pile[0] == move.card
    assert game.points[seat] == -sum(card.rank for card in pile)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Cover ♠4", "cover:S4"),
        ("ｃｏｖｅｒ：Ｓ４", "cover:S4"),
        ("covers 4 of spades.", "cover:S4"),
        ("スペードの4を伏せる", "cover:S4"),
        ("盖 黑桃4", "cover:S4"),
        ("蓋牌：紅心K", "cover:HK"),
        ("give → ♥10", "give:H10"),
        ("給 梅花A", "give:CA"),
        ("STOP.", "stop"),
    ],
)
def test_the_new_moves_are_read_as_people_type_them(typed, meant):
    assert spelling.move(typed) == Move.parse(meant)


def test_a_record_names_the_new_options_only_where_they_are_used():
    def written(preset):
        return record.as_dict(Record(Game.deal(Rules.preset(preset))))

    new = {"stuck", "six_then_eight", "extra_play"}
    assert not new & set(written("western")["rules"])
    assert new & set(written("sjuan")["rules"]) == {"stuck", "extra_play"}
    assert written("sjuan")["format"] == 1


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"rules": {"stuck": "take"}}, '"stuck": "take" needs "passes": null'),
        ({"rules": {"extra_play": True}}, '"extra_play": true needs "stuck": "take"'),
        ({"moves": ["S7", "cover"]}, "move 2: cover needs a card, as in cover:S4"),
    ],
)
def test_a_record_that_cannot_be_played_says_what_is_missing(change, message):
    written = record.as_dict(Record(Game.deal(Rules.preset("pai_qi"))))
    with pytest.raises(BadRecord, match=message):
        record.read(json.dumps(written | change))
