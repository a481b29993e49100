"""Drawing hidden hands and rivals' styles in proportion to how well they explain the moves.

Each chain takes Metropolis steps that exchange cards, and steps that change one rival's style.
A seat's moves depend on its own hand alone, so a step rescores only the seats that it touches.
"""

from __future__ import annotations

import math

from rules_engine.ai.kernel import state as at
from rules_engine.ai.kernel.chance import below, uniform
from rules_engine.ai.kernel.fitting import (
    GUESSED_STYLE,
    HIDDEN,
    NOBODY,
    OWNERS,
    misfits,
    next_key,
    swap,
)
from rules_engine.ai.kernel.jit import entry, inner
from rules_engine.ai.kernel.machine import FloatArray, IntArray, Ints, floats, ints, pointer
from rules_engine.ai.kernel.playout import LUCK, STYLE
from rules_engine.ai.kernel.policy import PRIOR, chance_of
from rules_engine.ai.kernel.rules import copy

_STYLE_ODDS = 6  # one step in this many is for a style
_TRIPLE_ODDS = 8  # must-play passes can leave deals that no exchange of two cards connects


@inner
def _log_chance(
    chain: Ints, seat: int, states: IntArray, moves: IntArray, styles: FloatArray, net: FloatArray
) -> float:
    """Of the seat having its guessed style and, with its guessed hand, making its moves."""
    if seat == NOBODY:
        return 0.0
    style = pointer(styles, chain[GUESSED_STYLE + seat])
    chance = 1e200 * style[PRIOR]  # headroom for the longest game's product
    for turn in range(len(moves)):
        s = pointer(states, turn)
        if s[at.TURN] == seat:
            hand = s[at.HAND + seat] | chain[HIDDEN + seat]
            chance *= chance_of(s, hand, moves[turn], style, pointer(net, 0))
    return math.log(chance * 1e-200 + 1e-300)


@entry
def draw_worlds(
    chains: IntArray,
    owner_list: IntArray,
    barred_list: IntArray,
    states: IntArray,
    moves: IntArray,
    styles: FloatArray,
    network: FloatArray,
    steps: int,
    worlds: IntArray,
) -> None:
    """Fill `worlds`, an equal run from each chain, with `steps` steps before each one."""
    owners, barred, unseen = pointer(owner_list, 0), pointer(barred_list, 0), len(owner_list)
    now, each = pointer(states, len(states) - 1), len(worlds) // len(chains)
    fit, new_fit, touched = floats(), floats(), ints()
    for n in range(len(chains)):
        chain = pointer(chains, n)
        for owner in range(OWNERS):
            if chain[HIDDEN + owner]:
                fit[owner] = _log_chance(chain, owner, states, moves, styles, network)

        for drawn in range(each):
            for _ in range(steps if unseen else 0):
                i = below(next_key(chain), unseen)
                j = k = i
                seat = owners[i]
                restyle = seat != NOBODY and below(next_key(chain), _STYLE_ODDS) == 0
                old_style = chain[GUESSED_STYLE + seat] if restyle else 0
                if restyle:
                    chain[GUESSED_STYLE + seat] = below(next_key(chain), len(styles))
                else:
                    j = k = below(next_key(chain), unseen)
                    if below(next_key(chain), _TRIPLE_ODDS) == 0:
                        k = below(next_key(chain), unseen)
                    if seat == owners[j] == owners[k]:
                        continue
                swap(chain, owners, i, j)
                swap(chain, owners, j, k)

                changed, wrong = _distinct(seat, owners[j], owners[k], touched), 0
                for t in range(changed):
                    wrong += misfits(chain, barred, touched[t])
                gain = 0.0
                for t in range(0 if wrong else changed):
                    new_fit[t] = _log_chance(chain, touched[t], states, moves, styles, network)
                    gain += new_fit[t] - fit[touched[t]]

                if not wrong and uniform(next_key(chain)) < math.exp(gain):
                    for t in range(changed):
                        fit[touched[t]] = new_fit[t]
                elif restyle:
                    chain[GUESSED_STYLE + seat] = old_style
                else:
                    swap(chain, owners, j, k)
                    swap(chain, owners, i, j)
            _write_world(chain, now, pointer(worlds, n * each + drawn))


@inner
def _distinct(a: int, b: int, c: int, found: Ints) -> int:
    found[0], found[1] = a, b
    n = 1 + (b != a)
    found[n] = c
    return n + (c != a and c != b)


@inner
def _write_world(chain: Ints, now: Ints, world: Ints) -> None:
    copy(now, world)
    for seat in range(now[at.PLAYERS]):
        world[at.HAND + seat] |= chain[HIDDEN + seat]
        world[STYLE + seat] = chain[GUESSED_STYLE + seat]
    world[LUCK] = next_key(chain)
