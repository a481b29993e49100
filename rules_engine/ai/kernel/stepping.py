"""The kernel a step at a time, for Python."""

from __future__ import annotations

from rules_engine.ai.kernel import state as at
from rules_engine.ai.kernel.jit import entry
from rules_engine.ai.kernel.machine import FloatArray, IntArray, pointer
from rules_engine.ai.kernel.policy import score_moves
from rules_engine.ai.kernel.rules import copy, legal_moves, open_spots, play


@entry
def replay(states: IntArray, moves: IntArray) -> None:
    """From the first state, fill in the one that follows each move."""
    s = pointer(states, 0)
    s[at.OPEN] = open_spots(s, s[at.DOWN])
    for turn in range(len(moves)):
        copy(pointer(states, turn), pointer(states, turn + 1))
        play(pointer(states, turn + 1), moves[turn])


@entry
def list_moves(
    state: IntArray, style: FloatArray, network: FloatArray, moves: IntArray, scores: FloatArray
) -> int:
    """List the legal moves and a style's scores for them, and say how many there are."""
    s, found = pointer(state, 0), pointer(moves, 0)
    hand = s[at.HAND + s[at.TURN]]
    n = legal_moves(s, hand, found)
    score_moves(s, hand, found, n, pointer(style, 0), pointer(network, 0), pointer(scores, 0))
    return n
