"""Playing games to their end."""

from __future__ import annotations

from rules_engine.ai.kernel import state as at
from rules_engine.ai.kernel.jit import entry, inner
from rules_engine.ai.kernel.machine import FloatArray, IntArray, Ints, ints, pointer
from rules_engine.ai.kernel.payoff import is_settled, payoff
from rules_engine.ai.kernel.policy import choose
from rules_engine.ai.kernel.rules import copy, play

# A world is a state with every hand filled in, then each seat's style, then a key for its luck.
STYLE = at.SIZE
LUCK = STYLE + 6
WORLD_SIZE = LUCK + 1

ANY_MOVE = -1  # leaves the first move to the policy
EVERYONE = -1  # as the seat: play on until the game is over


@inner
def next_move(s: Ints, world: Ints, styles: FloatArray, network: FloatArray) -> int:
    style = pointer(styles, world[STYLE + s[at.TURN]])
    return choose(s, style, pointer(network, 0), world[LUCK])


@inner
def finish(s: Ints, world: Ints, seat: int, styles: FloatArray, network: FloatArray) -> None:
    while not (s[at.OVER] if seat == EVERYONE else is_settled(s, seat)):
        play(s, next_move(s, world, styles, network))


@entry
def play_out(
    worlds: IntArray,
    move: int,
    seat: int,
    styles: FloatArray,
    network: FloatArray,
    payoffs: FloatArray,
) -> None:
    """What `seat` makes of each world if `move` is played next."""
    s = ints()
    for n in range(len(worlds)):
        world = pointer(worlds, n)
        copy(world, s)
        if move != ANY_MOVE:
            play(s, move)
        finish(s, world, seat, styles, network)
        payoffs[n] = payoff(s, max(seat, 0))
