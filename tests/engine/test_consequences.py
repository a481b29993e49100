import random
from dataclasses import replace

import numpy as np
import pytest

from rules_engine import PASS, Game, Move, Rules, puzzles
from rules_engine.ai import analysis
from rules_engine.consequences import Consequence, Kind, consequence, needed
from rules_engine.contrast import Theme
from rules_engine.effects import Effects
from rules_engine.lines import _guessed, typical_line
from rules_engine.review import Mark, Verdict, explained
from tests.engine.random_games import KERNEL_PRESETS


def puzzle_of(kind):
    told = (p for p in puzzles.load() if p.verdict.consequence and not p.is_duel)
    return next(
        puzzle
        for puzzle in told
        if puzzle.verdict.consequence.kind is kind and len(puzzle.view.still_playing) > 2
    )


def choice_in(preset):
    rng = random.Random(preset)
    game = Game.deal(KERNEL_PRESETS[preset], 4, rng)
    while len(game.history) < 14 or len(game.legal_moves()) < 2:
        game = game.play(rng.choice(game.legal_moves()))
        if game.is_over:
            game = Game.deal(KERNEL_PRESETS[preset], 4, rng)
    return game


def released(start, moves):
    """By the engine's own rules, each seat and card that it had to give up in time."""
    game, found = start, set()
    for move in moves:
        is_forced, game = len(game.legal_moves()) == 1, game.play(move)
        if is_forced and not move.joker_spot and game.hands[start.turn] and not game.is_over:
            found |= {(game.history[-1].seat, card) for card in game.history[-1].cards_down}
    return found


def happens(found, start, moves):
    end, me = start.play_all(moves), start.turn
    assert end.is_over
    if found.kind is Kind.RELEASES:
        return (found.rival, found.cards[0]) in released(start, moves)
    if found.kind is Kind.AHEAD:
        return end.places[me] < end.places[found.rival]
    return end.seats[me if found.rival is None else found.rival].eliminated


@pytest.mark.parametrize("preset", KERNEL_PRESETS)
def test_the_playouts_end_as_the_engine_ends_them(preset):
    game = choice_in(preset)
    view = game.view(game.turn)
    (endings,) = analysis.futures(view, game.legal_moves()[:1], random.Random(0)).afresh()
    for deal in range(0, len(endings.worlds), 200):
        start = _guessed(view, endings.hands(deal))
        assert start.view(view.turn) == view
        for rival in set(view.still_playing) - {view.turn}:
            for found in (
                Consequence(Kind.ELIMINATED),
                Consequence(Kind.RUNS_OUT, rival),
                Consequence(Kind.AHEAD, rival),
                *(Consequence(Kind.RELEASES, rival, (card,)) for card in needed(view)[:2]),
            ):
                assert found.happens(endings)[deal] == happens(found, start, endings.moves(deal))


@pytest.mark.parametrize("kind", Kind)
def test_a_line_shows_its_consequence_after_one_move_only(kind):
    puzzle = puzzle_of(kind)
    view, found = puzzle.view, puzzle.verdict.consequence
    line = typical_line(view, *found.moves, found)
    assert line.start.view(view.turn) == view
    assert (line.better.moves[0], line.worse.moves[0]) == found.moves
    is_good = kind is not Kind.ELIMINATED
    assert happens(found, line.start, line.better.moves) is is_good
    assert happens(found, line.start, line.worse.moves) is not is_good
    branch = line.better if is_good else line.worse
    turn = line.start.play_all(branch.moves[: branch.shows_at + 1]).history[-1]
    if kind is Kind.RELEASES:
        assert turn.seat == found.rival
        assert found.cards[0] in turn.cards_down
    else:
        assert turn.seat in (view.turn, found.rival)
        assert turn.eliminated or turn.went_out


@pytest.mark.parametrize("kind", Kind)
def test_swapping_hidden_cards_changes_no_explanation_and_no_line(kind):
    puzzle = puzzle_of(kind)
    game, me = puzzle.game, puzzle.game.turn
    a, b = [seat for seat in puzzle.view.still_playing if seat != me][:2]
    hands, swapped = list(game.hands), {min(game.hands[a]), min(game.hands[b])}
    hands[a], hands[b] = hands[a] ^ swapped, hands[b] ^ swapped
    bare = replace(puzzle.verdict, consequence=None, is_explained=False)

    def said(position):
        verdict = explained(position.view(me), bare)
        found = verdict.consequence
        return verdict, typical_line(position.view(me), verdict.right[0], verdict.played, found)

    assert said(replace(game, hands=tuple(hands))) == said(game)


def test_a_squeeze_is_found_again_on_other_deals():
    squeezes = (p for p in puzzles.load() if p.theme is Theme.SQUEEZE and not p.is_duel)
    puzzle = max(squeezes, key=lambda puzzle: puzzle.verdict.consequence.gap)
    stored = puzzle.verdict.consequence
    again = consequence(puzzle.view, *stored.moves, seed=1)
    assert again.after_better == pytest.approx(stored.after_better, abs=0.1)
    assert again.after_worse == pytest.approx(stored.after_worse, abs=0.1)
    assert consequence(puzzle.view, *reversed(stored.moves)) is None


def test_a_verdict_keeps_its_consequence_and_knows_when_it_has_had_none():
    verdict = puzzle_of(Kind.RELEASES).verdict
    stored = verdict.as_dict()
    assert Verdict.from_dict(stored) == verdict
    assert not Verdict.from_dict(stored | {"consequence": None}).awaits_explaining
    del stored["consequence"]
    assert Verdict.from_dict(stored).awaits_explaining
    assert not Verdict.from_dict(stored | {"mark": Mark.INACCURACY.value}).awaits_explaining


@pytest.mark.parametrize("moves", [(PASS, PASS), (PASS, Move.parse("JK:S7"))])
def test_the_moves_must_be_legal_and_differ(moves):
    game = choice_in("standard")
    with pytest.raises(ValueError, match="legal, and differ"):
        consequence(game.view(game.turn), *moves)


def test_the_chances_agree_with_a_reviews_where_the_passes_say_much():
    """Short chains make the pass here win eight times in ten, and a review nearly ten."""
    hands = [
        "S4 S10 SJ H4 H10 HK D4 D5 D7 D8 C3 C6 C7",
        "S2 S6 S8 HA H7 H8 HJ HQ D3 D6 CA C2 C10",
        "SA S5 S7 SQ H9 DA D9 D10 DK C4 C5 C8 CK",
        "S3 S9 SK H2 H3 H5 H6 D2 DJ DQ C9 CJ CQ",
    ]
    moves = (
        "C6 S6 C8 C9 D8 H8 H9 H6 H10 D6 C5 H5 H4 HJ S5 H3 D5 HQ D9 H2 D4 HA C4 pass HK D3 D10 DJ "
        "S4 pass pass D2 C3 C2 DA DQ pass CA DK"
    )
    game = Game.from_hands(Rules(), map(str.split, hands)).play_all(moves.split())
    view, wins = game.view(game.turn), []
    for seed in range(4):
        futures = analysis.futures(view, [PASS], random.Random(seed))
        futures.rehearse()
        (endings,) = futures.afresh()
        ahead = [endings.ahead(view.turn, rival) for rival in range(4) if rival != view.turn]
        wins.append(np.all(ahead, axis=0).mean())
    reviewed = analysis.evaluate(view, random.Random(0), 2).odds[PASS].win
    assert np.mean(wins) == pytest.approx(reviewed, abs=0.1)


def test_a_rival_is_said_to_wait_behind_a_card_only_if_that_is_likelier():
    told = [p for p in puzzles.load() if (c := p.verdict.consequence) and c.waits_behind]
    for puzzle in [each for each in told if each.preset == "standard"][:6]:
        view, found = puzzle.view, puzzle.verdict.consequence
        (deals,) = analysis.futures(view, found.moves[:1], random.Random(0)).afresh()
        hands = [deals.hands(deal)[found.rival] for deal in range(len(deals.worlds))]
        opened, kept = (
            sum(not hand.isdisjoint(Effects(view, move).behind) for hand in hands)
            for move in found.moves
        )
        assert kept > opened
    assert len(told) > 6
