"""Playouts to the very end, which keep a trace of what became of everyone."""

from __future__ import annotations

from rules_engine.ai.kernel import state as at
from rules_engine.ai.kernel.jit import entry, inner
from rules_engine.ai.kernel.machine import FloatArray, IntArray, Ints, ints, pointer, scramble
from rules_engine.ai.kernel.payoff import loss_of, payoff
from rules_engine.ai.kernel.planning import planned
from rules_engine.ai.kernel.playout import next_move
from rules_engine.ai.kernel.rules import copy, legal_moves, place, play
from rules_engine.rules import MAX_PLAYERS

# A trace. The first three are by seat.
PLACE = 0
ELIMINATED = PLACE + MAX_PLAYERS
RELEASED = ELIMINATED + MAX_PLAYERS  # cards put down with no choice, while the mover still played
PAYOFF = RELEASED + MAX_PLAYERS
LENGTH = PAYOFF + 1  # of the playout, of which only MOST_MOVES are kept
MOVES = LENGTH + 1
MOST_MOVES = 400
TRACE_SIZE = MOVES + MOST_MOVES


@entry
def trace_out(
    worlds: IntArray,
    move: int,
    styles: FloatArray,
    network: FloatArray,
    notes: IntArray,
    traces: IntArray,
) -> None:
    """Fill in a blank trace for each world. The mover follows `move` up as its `notes` say."""
    s = ints()
    for n in range(len(worlds)):
        world, trace = pointer(worlds, n), pointer(traces, n)
        copy(world, s)
        seat, chosen, seen = s[at.TURN], move, 0
        while True:
            _step(s, chosen, seat, trace)
            if s[at.OVER]:
                break
            chosen = next_move(s, world, styles, network)
            if s[at.TURN] == seat:
                chosen = planned(s, notes, seen, chosen)
            seen = scramble(seen + chosen)
        trace[PAYOFF] = payoff(s, seat)
        for each in range(s[at.PLAYERS]):
            trace[PLACE + each] = _final_place(s, each)
            trace[ELIMINATED + each] = s[at.GIVEN_UP + each] != 0


@inner
def _step(s: Ints, move: int, seat: int, trace: Ints) -> None:
    mover, down = s[at.TURN], s[at.DOWN]
    is_own = move >> 6 == at.NONE  # the joker brings down a card from another hand
    is_forced = is_own and legal_moves(s, s[at.HAND + mover], ints()) == 1
    play(s, move)
    if is_forced and s[at.CARDS + seat] and not s[at.OVER]:
        trace[RELEASED + mover] |= s[at.DOWN] & ~down
    if trace[LENGTH] < MOST_MOVES:
        trace[MOVES + trace[LENGTH]] = move
    trace[LENGTH] += 1


@inner
def _final_place(s: Ints, seat: int) -> int:
    """A payoff needs only the winner when chips or pips count. Here the rest are ranked too."""
    if s[at.SCORING] == at.PLACES or s[at.PLACE + seat]:
        return place(s, seat)
    ahead = s[at.GONE_OUT]
    for other in range(s[at.PLAYERS]):
        ahead += (s[at.CARDS + other] > 0) & (loss_of(s, other) < loss_of(s, seat))
    return ahead + 1
