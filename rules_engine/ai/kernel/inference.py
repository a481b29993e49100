"""Drawing hidden hands and rivals' styles in proportion to how well they explain the moves.

Each chain takes Metropolis steps that exchange cards, and steps that change one rival's style.
A seat's moves depend on its own hand alone, so a step rescores only the seats that it touches.
"""

from __future__ import annotations

from rules_engine.ai.kernel import state as at
from rules_engine.ai.kernel.chance import below, uniform
from rules_engine.ai.kernel.explaining import Evidence, chance_of_moves
from rules_engine.ai.kernel.fitting import (
    GUESSED_STYLE,
    HIDDEN,
    OWNERS,
    misfits,
    next_key,
    swap,
)
from rules_engine.ai.kernel.jit import entry, inner
from rules_engine.ai.kernel.machine import FloatArray, IntArray, Ints, doubles, ints, pointer
from rules_engine.ai.kernel.playout import LUCK, STYLE
from rules_engine.ai.kernel.policy import PRIOR
from rules_engine.ai.kernel.rules import copy

_STYLE_ODDS = 6  # one step in this many is for a style
_TRIPLE_ODDS = 8  # must-play passes can leave deals that no exchange of two cards connects
_LIKENESS = 0.4  # added to a style's prior for each other rival who has it


@entry
def draw_worlds(
    chains: IntArray,
    owner_list: IntArray,
    barred_list: IntArray,
    evidence: Evidence,
    strictness: float,
    steps: int,
    worlds: IntArray,
) -> None:
    """Fill `worlds`, an equal run from each chain, with `steps` steps before each one.

    At a `strictness` below 1 the evidence counts for less, so that a chain roams further.
    """
    owners, barred, unseen = pointer(owner_list, 0), pointer(barred_list, 0), len(owner_list)
    now, each = pointer(evidence.states, len(evidence.moves)), len(worlds) // len(chains)
    fit, new_fit, touched = doubles(), doubles(), ints()
    for n in range(len(chains)):
        chain = pointer(chains, n)
        for owner in range(OWNERS):
            fit[owner] = _fit(evidence, chain, owner)

        for drawn in range(each):
            for _ in range(steps):
                i = j = k = seat = old_style = changed = 0
                odds = 1.0
                restyle = not unseen or below(next_key(chain), _STYLE_ODDS) == 0
                if restyle:
                    seat = below(next_key(chain), now[at.PLAYERS] - 1)
                    seat += seat >= now[at.TURN]
                    old_style, touched[0], changed = chain[GUESSED_STYLE + seat], seat, 1
                    odds /= _prior(chain, now, evidence.styles, seat)
                    chain[GUESSED_STYLE + seat] = below(next_key(chain), len(evidence.styles))
                    odds *= _prior(chain, now, evidence.styles, seat)
                else:
                    i = below(next_key(chain), unseen)
                    j = k = below(next_key(chain), unseen)
                    if below(next_key(chain), _TRIPLE_ODDS) == 0:
                        k = below(next_key(chain), unseen)
                    if owners[i] == owners[j] == owners[k]:
                        continue
                    swap(chain, owners, i, j)
                    swap(chain, owners, j, k)
                    changed = _distinct(owners[i], owners[j], owners[k], touched)
                    for t in range(changed):
                        odds *= misfits(chain, barred, touched[t]) == 0

                gain = 1.0
                for t in range(changed if odds else 0):
                    new_fit[t] = _fit(evidence, chain, touched[t])
                    gain *= new_fit[t] / fit[touched[t]]
                odds *= gain if strictness == 1 else gain**strictness

                if uniform(next_key(chain)) < odds:
                    for t in range(changed):
                        fit[touched[t]] = new_fit[t]
                elif restyle:
                    chain[GUESSED_STYLE + seat] = old_style
                else:
                    swap(chain, owners, j, k)
                    swap(chain, owners, i, j)
            _write_world(chain, now, pointer(worlds, n * each + drawn))


@inner
def _fit(evidence: Evidence, chain: Ints, owner: int) -> float:
    if owner >= len(evidence.turns):
        return 1.0
    return chance_of_moves(evidence, owner, chain[HIDDEN + owner], chain[GUESSED_STYLE + owner])


@inner
def _prior(chain: Ints, now: Ints, styles: FloatArray, seat: int) -> float:
    """Rivals at one table often play alike."""
    style, alike = chain[GUESSED_STYLE + seat], 0
    for other in range(now[at.PLAYERS]):
        is_rival = other != seat and other != now[at.TURN]
        alike += is_rival and chain[GUESSED_STYLE + other] == style
    return float(pointer(styles, style)[PRIOR] + _LIKENESS * alike)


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
