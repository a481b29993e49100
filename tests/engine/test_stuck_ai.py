"""The computer where a stuck player covers a card or is given one."""

import random
import subprocess
import sys
from dataclasses import replace
from itertools import pairwise, product

import numpy as np
import pytest

from rules_engine import Game, Move, Record, Rules, ai, deduction, reasons, record, review
from rules_engine.__main__ import main
from rules_engine.ai import analysis, sparring
from rules_engine.ai.stuck import guessing, masks, playing, policy, search
from rules_engine.cards import DECK
from rules_engine.consequences import consequence
from rules_engine.contrast import contrast
from rules_engine.moves import FACE_DOWN, MoveKind
from tests.engine.random_games import STUCK_PRESETS, positions
from tests.positions import play_out

EVERY_KIND = pytest.mark.parametrize("stuck", ["cover", "take"])


def games(stuck, seeds):
    for seed in seeds:
        yield positions(seed, stuck=stuck)
    for seed, scoring in zip(seeds, ("chips", "pips") * 3 if stuck == "take" else (), strict=False):
        yield positions(seed, stuck=stuck, scoring=scoring)


def whole_state(game):
    state = playing.state_of(game.view(game.turn))
    for seat, hand in enumerate(game.hands):
        state[playing.HAND + seat] = masks.mask_of(game.rules, hand)
        state[playing.PILE + seat] = masks.mask_of(game.rules, game.view(seat).pile(seat))
    return np.array([state])


def guessed_game(game, seed):
    """The whole game that the seat on turn guesses at, played from its deal by the engine."""
    rules, view = game.rules, game.view(game.turn)
    worlds, past, misfits = search.guesses(view, random.Random(seed), 1)
    assert misfits == 0
    by_bit = {masks.mask_of(rules, [card]): card for card in DECK}
    now = [{c for bit, c in by_bit.items() if bit & hand} for hand in worlds[-1, : game.players]]
    hands, moves = [set(hand) for hand in now], []
    for turn, bit in zip(view.history[::-1], past[::-1, guessing.CARD], strict=True):
        moves.insert(0, replace(turn.move, card=by_bit.get(bit)))
        if turn.given_to is not None:
            hands[turn.given_to].remove(by_bit[bit])
        hands[turn.seat] |= {by_bit[bit]} if bit else set()
    dealt = [hand | set(seat.sevens) for hand, seat in zip(hands, view.seats, strict=True)]
    guess = Game.from_hands(rules, dealt, game.first).play_all(moves)
    assert list(guess.hands) == now
    return guess


@EVERY_KIND
def test_the_masks_agree_with_the_layout(stuck):
    for each in games(stuck, range(12)):
        rules, layout = each[0].rules, each[0].layout
        terms = masks.Terms.of(rules)
        for card in DECK:
            ahead = [other for other in DECK if card in layout.beyond(other)]
            bit = masks.mask_of(rules, [card])
            assert masks.either_side(terms, bit) == (
                masks.mask_of(rules, ahead),
                masks.mask_of(rules, layout.beyond(card)),
            )
            assert masks.pips(bit) == rules.rank(card)
            assert bool(bit & masks.ends(terms)) == layout.is_end(card)
        for game in each:
            view, down = game.view(game.turn), masks.mask_of(rules, game.layout.down)
            assert masks.open_spots(terms, down) == masks.mask_of(rules, game.layout.open)
            pile = masks.mask_of(rules, view.pile(game.turn))
            assert masks.killed_by(pile) & terms.deck == masks.mask_of(rules, view.killed)


@EVERY_KIND
def test_a_playout_ends_as_the_engines_game_does(stuck):
    tuned, points = policy.tuned(stuck), np.empty(1, np.float32)
    for each in games(stuck, range(30)):
        for start, game in list(pairwise(each))[::13]:
            move = masks.mask_of(game.rules, [game.moves[-1].card])
            while not game.is_over:
                view = game.view(game.turn)
                worth = policy.scores(view, tuned)
                # Of equals the playout takes a stop, and then the first on the layout.
                order = sorted(worth, key=lambda m: masks.mask_of(view.rules, [m.card]))
                game = game.play(max(order, key=worth.get))
            for seat in range(game.players):
                terms, state = masks.Terms.of(game.rules), whole_state(start)
                wins = playing.play_out(terms, state, move, seat, tuned, tuned, points)
                assert points[0] == pytest.approx(analysis.points_of(game, seat))
                assert wins == (game.places[seat] == 1)


@EVERY_KIND
def test_a_guess_is_a_legal_game_that_looks_the_same_from_the_seat(stuck):
    for each in games(stuck, range(40)):
        for game in each[-2::-9]:
            assert guessed_game(game, 0).view(game.turn) == game.view(game.turn)


@pytest.mark.parametrize("preset", STUCK_PRESETS)
def test_a_card_that_the_seat_did_not_see_changes_none_of_its_moves(preset):
    compared = 0
    for seed in range(6):
        rng = random.Random(seed)
        game = Game.deal(STUCK_PRESETS[preset], 4, rng)
        while (moves := game.legal_moves()) and not (moves[0].kind in FACE_DOWN and moves[1:]):
            game = game.play(rng.choice(moves))
        twins = [game.play(move) for move in moves[:2]]
        saw_it = game.turn, twins[0].history[-1].given_to
        while twins[0].turn not in saw_it and not twins[0].is_over:
            views = [twin.view(twin.turn) for twin in twins]
            for level in ai.LEVELS:
                one, other = (ai.choose_move(v, level, analysis.rng_for(v, "")) for v in views)
                assert one == other
            compared += len(views[0].legal_moves()) > 1
            twins = [twin.play(one) for twin in twins]
    assert compared


@EVERY_KIND
def test_every_player_moves_legally_and_hard_takes_the_evaluations_best(stuck):
    for each in games(stuck, range(4)):
        for game in each[:-1:7]:
            view = game.view(game.turn)
            for player in (*ai.LEVELS, *ai.CHARACTERS):
                assert ai.choose_move(view, player, random.Random(0)) in view.legal_moves()
            found = analysis.evaluate(view, random.Random(0))
            assert tuple(found.points) == view.legal_moves()
            assert found.best == ai.choose_move(view, "hard", random.Random(0))


def test_rivals_are_expected_to_cover_cheap_cards():
    rng, rules, pips = random.Random(0), Rules.preset("pai_qi"), []
    while len(pips) < 200:
        game = Game.deal(rules, 4, rng)
        while not game.is_over and not (game.moves and game.moves[-1].kind is MoveKind.COVER):
            game = game.play(policy.best(game.view(game.turn)))
        if not game.is_over:
            worlds, *_ = search.guesses(game.view(game.turn), rng, 1)
            pips += map(masks.pips, worlds[:, playing.PILE + game.history[-1].seat].tolist())
    assert np.mean(pips) < 5.5  # any card would be 7


@pytest.mark.parametrize("preset", ["pai_qi", "ristiseiska"])
def test_a_review_finds_more_to_mark_in_easy_than_in_hard(preset):
    lost = {"easy": 0, "hard": 0}
    for level, seed in product(lost, range(2)):
        game = play_out(Game.deal(STUCK_PRESETS[preset], 4, random.Random(seed)), level)
        found = review.review(game, 0)
        assert not any(each.theme or each.awaits_explaining for each in found.verdicts)
        assert review.best_find(game, found) is None
        lost[level] += found.given_away
    assert lost["easy"] > 3 * lost["hard"]


def test_the_command_reviews_a_covering_game(tmp_path, capsys):
    game = play_out(Game.deal(STUCK_PRESETS["pai_qi"], 4, random.Random(0)), "easy")
    (file := tmp_path / "game.json").write_text(record.write(Record(game)))
    assert main(["review", str(file), "--seat", "0"]) == 0
    printed = capsys.readouterr().out
    assert "*cover:" in printed
    assert f"scored {round(analysis.points_of(game, 0), 2)}" in printed


def test_normal_needs_no_compiler():
    script = """
import random, sys
from rules_engine import Game, Rules, ai
game = Game.deal(Rules.preset("sjuan"))
while not game.is_over:
    game = game.play(ai.choose_move(game.view(game.turn), "normal", random.Random()))
assert not {"numba", "numpy"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    "ask",
    [
        lambda view: analysis.whereabouts(view, random.Random()),
        lambda view: analysis.futures(view, [Move.parse("S7")], random.Random()),
        lambda view: contrast(view, Move.parse("S7"), [Move.parse("H7")]),
        lambda view: consequence(view, Move.parse("S7"), Move.parse("H7")),
        lambda view: reasons.explain(view, Move.parse("S7")),
        lambda view: deduction.deduce(view, random.Random()),
        lambda view: sparring.choose(view, "network"),
        lambda view: sparring.choose(view, "blocker"),
    ],
)
def test_what_needs_the_kernel_says_so(ask):
    game = Game.deal(Rules.preset("pai_qi"))
    with pytest.raises(ValueError, match="needs stuck='pass', not 'cover'"):
        ask(game.view(game.turn))
