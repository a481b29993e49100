"""Playouts in which the searching seat learns to improve on its policy at later turns.

Some moves pay only if they are followed up, as with holding a card back twice. So a choice that
many playouts reach gets a note, its moves are tried there, and one that clearly beats the policy's
is played from then on. A note is keyed by what the seat would have seen, and is read before the
world at hand is added to it, so no plan can lean on a hidden card.
"""

from __future__ import annotations

import numpy as np

from rules_engine.ai.kernel import state as at
from rules_engine.ai.kernel.jit import entry, inner
from rules_engine.ai.kernel.machine import FloatArray, IntArray, Ints, ints, pointer, scramble
from rules_engine.ai.kernel.payoff import is_settled, payoff
from rules_engine.ai.kernel.playout import finish, next_move
from rules_engine.ai.kernel.rules import copy, legal_moves, place, play

_NOTES = 1024
_MOST_MOVES = 17  # two bridges at each of eight open spots, and a pass
# A note. By move, it sums the gain over the policy's move, and the square of that.
_KEY, _VISITS, _TRIALS, _GAIN = range(4)
_SQUARE = _GAIN + _MOST_MOVES
_NOTE_SIZE = _SQUARE + _MOST_MOVES

_ALLOWANCE = 2  # trial playouts for each world
_FIRST_TRIAL = 3  # visits
_PATIENCE = 16  # trials, after which only the moves that are ahead are tried
_MOST_TRIALS = 128
_CLEAR = 2.0  # standard errors

WON, ELIMINATED = range(2)


def blank_notes() -> IntArray:
    return np.zeros((_NOTES, _NOTE_SIZE), np.int64)


def plan_out(
    worlds: IntArray,
    move: int,
    seat: int,
    styles: FloatArray,
    network: FloatArray,
    notes: IntArray,
    payoffs: FloatArray,
) -> tuple[int, int]:
    """What `seat` makes of each world if `move` is played next. `notes` are for this move.

    Returns how many of the worlds it wins, and in how many it is eliminated.
    """
    fates = np.zeros(2, np.int64)
    _plan_out(worlds, move, seat, styles, network, notes, payoffs, fates)
    return int(fates[WON]), int(fates[ELIMINATED])


@entry
def _plan_out(
    worlds: IntArray,
    move: int,
    seat: int,
    styles: FloatArray,
    network: FloatArray,
    notes: IntArray,
    payoffs: FloatArray,
    fates: IntArray,
) -> None:
    s, moves, allowance = ints(), ints(), 0
    for n in range(len(worlds)):
        world, seen, familiar = pointer(worlds, n), 0, True
        allowance += _ALLOWANCE
        copy(world, s)
        play(s, move)
        while not is_settled(s, seat):
            chosen = next_move(s, world, styles, network)
            mine = familiar and s[at.TURN] == seat
            count = legal_moves(s, s[at.HAND + seat], moves) if mine else 0
            if count > 1:
                key = scramble(seen ^ s[at.DOWN])
                note = pointer(notes, key & _NOTES - 1)
                familiar = _visit(note, key)
                if familiar:
                    usual, chosen = chosen, _plan(note, moves, count, chosen)
                    if allowance > 0:
                        allowance -= _try(note, moves, count, usual, s, world, styles, network)
            play(s, chosen)
            seen = scramble(seen + chosen)
        payoffs[n] = payoff(s, seat)
        fates[WON] += place(s, seat) == 1
        fates[ELIMINATED] += s[at.GIVEN_UP + seat] != 0


@inner
def planned(s: Ints, notes: IntArray, seen: int, usual: int) -> int:
    """The move that the notes have learnt for the seat on turn. It adds nothing to them."""
    key, moves = scramble(seen ^ s[at.DOWN]), ints()
    note = pointer(notes, key & _NOTES - 1)
    if note[_KEY] != key:
        return usual
    return _plan(note, moves, legal_moves(s, s[at.HAND + s[at.TURN]], moves), usual)


@inner
def _visit(note: Ints, key: int) -> bool:
    """Whether the choice has been met before. One that was met only once gives up its note."""
    if note[_KEY] == key:
        note[_VISITS] += 1
        return True
    if note[_VISITS] < 2:
        note[_KEY], note[_VISITS] = key, 1
    return False


@inner
def _plan(note: Ints, moves: Ints, count: int, usual: int) -> int:
    best, most = usual, 0
    for i in range(count):
        if note[_GAIN + i] > most and _is_clear(note, i):
            best, most = moves[i], note[_GAIN + i]
    return best


@inner
def _is_clear(note: Ints, i: int) -> bool:
    return note[_GAIN + i] * note[_GAIN + i] > _CLEAR * _CLEAR * note[_SQUARE + i]


@inner
def _try(
    note: Ints,
    moves: Ints,
    count: int,
    usual: int,
    s: Ints,
    world: Ints,
    styles: FloatArray,
    network: FloatArray,
) -> int:
    """Play out the moves still in question, and say how many playouts that took."""
    if note[_VISITS] < _FIRST_TRIAL or note[_TRIALS] == _MOST_TRIALS:
        return 0
    tried, results, trial = ints(), ints(), ints()
    n = 1
    for i in range(count):
        gain = note[_GAIN + i]
        if moves[i] == usual:
            tried[0] = i
        elif gain > 0 or (note[_TRIALS] < _PATIENCE and not _is_clear(note, i)):
            tried[n] = i
            n += 1
    if n == 1:
        return 0
    note[_TRIALS] += 1
    for t in range(n):
        copy(s, trial)
        play(trial, moves[tried[t]])
        finish(trial, world, s[at.TURN], styles, network)
        results[t] = payoff(trial, s[at.TURN])
        gain = results[t] - results[0]
        note[_GAIN + tried[t]] += gain
        note[_SQUARE + tried[t]] += gain * gain
    return n
