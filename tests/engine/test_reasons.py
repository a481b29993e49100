"""Every reason is checked against the whole game, which `explain` never sees."""

import random

import pytest

from rules_engine import JOKER, PASS, Game, Move
from rules_engine.reasons import Why, explain
from tests.engine.positions import cards, position
from tests.engine.random_games import random_rules


def random_positions(games):
    rng = random.Random(5)
    for _ in range(games):
        rules = random_rules(rng)
        game = Game.deal(rules, rng.randint(2, 6), rng)
        while not game.is_over:
            yield game
            game = game.play(rng.choice(game.legal_moves()))


def wait(layout, card):
    """The fewest cards to lay before `card` fits, going straight along one way of its row."""
    fewest = 99
    for way in (-1, 1):
        now, laid = layout, 0
        while card not in now.open:
            run = now.row(card.suit).run
            ahead = [
                s for s in now.open if s.suit == card.suit and (not run or s.step(-way) in run)
            ]
            if not ahead:
                break
            now, laid = now.with_cards(ahead[:1]), laid + 1
        else:
            fewest = min(fewest, laid)
    return fewest


def only_helps_others(game, seat, card):
    after = game.layout.with_cards([card])
    mine = [c for c in game.hands[seat] - {card, JOKER} if c.suit == card.suit]
    return (
        card in game.layout.open
        and bool(after.open - game.layout.open)
        and all(wait(after, other) >= wait(game.layout, other) for other in mine)
    )


def is_true(game, move, why, named):
    after, seat = game.play(move), game.turn
    hand, left, turn = game.hands[seat], after.hands[seat], after.history[-1]
    opened = after.layout.open - game.layout.open
    playable = {m.card for m in game.legal_moves() if not m.joker_spot}
    match why:
        case Why.NOTHING_TO_PLAY:
            return game.legal_moves() == (move,) and move.is_pass
        case Why.ONLY_MOVE:
            return game.legal_moves() == (move,)
        case Why.GOES_OUT:
            return turn.went_out
        case Why.FREES_ONLY_YOURS:
            return named and set(named) == opened <= left
        case Why.OPENS_THE_WAY:
            return named and all(
                card in left and wait(after.layout, card) < wait(game.layout, card)
                for card in named
            )
        case Why.CLOSES_AN_END:
            return named[0] in (game.layout.open - after.layout.open) & after.layout.closed_ends
        case Why.OPENS_NOTHING:
            return not opened
        case Why.KEEPS_BACK | Why.BLOCKS:
            return (
                named
                and move.is_pass == (why is Why.BLOCKS)
                and all(c in playable & left and only_helps_others(after, seat, c) for c in named)
            )
        case Why.SAVES_A_PASS:
            can_pass = PASS in game.legal_moves()
            return can_pass and len(left) < len(hand) and after.seats[seat].passes_left
        case Why.SHEDS_A_CARD:
            return len(left) == len(hand) - 1
        case Why.BRIDGES:
            return len(left) == len(hand) - 2
        case Why.SHEDS_THE_JOKER:
            return JOKER in hand - left and not game.rules.joker_last
        case Why.FORCES_OUT:
            return turn.answered_by is not None and named == (move.joker_spot,)
        case Why.CALLS_FOR:
            return (named[0] in after.layout.down) == (named[0] not in game.removed)
        case Why.WAITS:
            return move.is_pass and set(named or [JOKER]) <= left and set(named) <= playable
        case Why.GIVES_UP:
            return turn.eliminated


@pytest.mark.thorough
def test_every_reason_is_true_of_every_move_under_random_rules():
    seen = set()
    for game in random_positions(90):
        for move in game.legal_moves():
            why, named = explain(game.view(game.turn), move)
            assert is_true(game, move, why, named), (why, named, move, game)
            seen.add(why)
    assert seen == set(Why)


def test_it_names_the_cards_that_a_play_leads_to_nearest_first():
    game = position("♠ . . . . . _ 7 _ . . . . .", "S6 S4 S2 S8", "*")
    view = game.view(0)
    why, named = explain(view, Move.parse("S6"))
    assert (why, [str(card) for card in named]) == (Why.OPENS_THE_WAY, ["S4", "S2"])
    assert explain(view, PASS) == (Why.BLOCKS, tuple(cards("S8")))


def test_a_card_does_not_block_what_the_move_itself_opens():
    game = position("♥ . _ 3 4 5 6 7 8 9 10 J Q _", "H2 HK", "*", ends="tunnel")
    assert explain(game.view(0), Move.parse("H2")).why is not Why.KEEPS_BACK
