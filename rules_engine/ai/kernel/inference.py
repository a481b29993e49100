"""Drawing hidden hands and rivals' styles in proportion to how well they explain the moves.

Each chain takes Metropolis steps that exchange cards, and steps that change styles.
A seat's moves depend on its own hand alone, so a step rescores only the seats that it touches.
"""

from __future__ import annotations

from rules_engine.ai.kernel import state as at
from rules_engine.ai.kernel.chance import below, uniform
from rules_engine.ai.kernel.explaining import Evidence, chance_of_moves
from rules_engine.ai.kernel.fitting import (
    FOLLOWERS,
    GUESSED_STYLE,
    HIDDEN,
    OWNERS,
    TABLE_STYLE,
    misfits,
    next_key,
    swap,
)
from rules_engine.ai.kernel.jit import entry, inner
from rules_engine.ai.kernel.machine import (
    FloatArray,
    Floats,
    IntArray,
    Ints,
    doubles,
    ints,
    pointer,
)
from rules_engine.ai.kernel.playout import LUCK, STYLE
from rules_engine.ai.kernel.policy import PRIOR
from rules_engine.ai.kernel.rules import copy

_STYLE_ODDS = 6  # one step in this many is for a style
_TRIPLE_ODDS = 8  # must-play passes can leave deals that no exchange of two cards connects
_ALIKE = 0.9  # the chance that a rival plays in the table's style, and not one of their own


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
    fit = doubles()
    for n in range(len(chains)):
        chain = pointer(chains, n)
        for owner in range(OWNERS):
            fit[owner] = _fit(evidence, chain, owner)
        for drawn in range(each):
            for _ in range(steps):
                if not unseen or below(next_key(chain), _STYLE_ODDS) == 0:
                    _try_a_style(chain, now, evidence, strictness, fit)
                else:
                    _try_an_exchange(chain, owners, unseen, barred, evidence, strictness, fit)
            _write_world(chain, now, pointer(worlds, n * each + drawn))


@inner
def _try_an_exchange(
    chain: Ints,
    owners: Ints,
    unseen: int,
    barred: Ints,
    evidence: Evidence,
    strictness: float,
    fit: Floats,
) -> None:
    i = below(next_key(chain), unseen)
    j = k = below(next_key(chain), unseen)
    if below(next_key(chain), _TRIPLE_ODDS) == 0:
        k = below(next_key(chain), unseen)
    if owners[i] == owners[j] == owners[k]:
        return
    swap(chain, owners, i, j)
    swap(chain, owners, j, k)
    wrong = misfits(chain, barred, owners[i]) + misfits(chain, barred, owners[j])
    wrong += misfits(chain, barred, owners[k])
    touched = 1 << owners[i] | 1 << owners[j] | 1 << owners[k]
    if wrong or not _is_accepted(chain, touched, evidence, strictness, fit):
        swap(chain, owners, j, k)
        swap(chain, owners, i, j)


@inner
def _try_a_style(
    chain: Ints, now: Ints, evidence: Evidence, strictness: float, fit: Floats
) -> None:
    """For one rival, or for the table. It is drawn from the prior, so only the fit decides."""
    before = ints()
    for i in range(GUESSED_STYLE, FOLLOWERS + 1):
        before[i] = chain[i]
    seat, style = below(next_key(chain), now[at.PLAYERS]), _any_style(chain, evidence.styles)
    touched = 1 << seat
    if seat == now[at.TURN]:  # whose own style is known
        chain[TABLE_STYLE], touched = style, chain[FOLLOWERS]
    elif uniform(next_key(chain)) < _ALIKE:
        chain[FOLLOWERS] |= touched
        style = chain[TABLE_STYLE]
    else:
        chain[FOLLOWERS] &= ~touched
    for seat in range(now[at.PLAYERS]):
        if touched >> seat & 1:
            chain[GUESSED_STYLE + seat] = style
    if not _is_accepted(chain, touched, evidence, strictness, fit):
        for i in range(GUESSED_STYLE, FOLLOWERS + 1):
            chain[i] = before[i]


@inner
def _is_accepted(
    chain: Ints, touched: int, evidence: Evidence, strictness: float, fit: Floats
) -> bool:
    """`touched` has a bit for each owner who has changed. Keeps `fit` true of the outcome."""
    new_fit, gain = doubles(), 1.0
    for owner in range(OWNERS):
        new_fit[owner] = _fit(evidence, chain, owner) if touched >> owner & 1 else fit[owner]
        gain *= new_fit[owner] / fit[owner]
    if uniform(next_key(chain)) >= (gain if strictness == 1 else gain**strictness):
        return False
    for owner in range(OWNERS):
        fit[owner] = new_fit[owner]
    return True


@inner
def _fit(evidence: Evidence, chain: Ints, owner: int) -> float:
    if owner >= len(evidence.turns):
        return 1.0
    return chance_of_moves(evidence, owner, chain[HIDDEN + owner], chain[GUESSED_STYLE + owner])


@inner
def _any_style(chain: Ints, styles: FloatArray) -> int:
    left = uniform(next_key(chain))
    for style in range(len(styles) - 1):
        left -= pointer(styles, style)[PRIOR]
        if left < 0:
            return style
    return len(styles) - 1


@inner
def _write_world(chain: Ints, now: Ints, world: Ints) -> None:
    copy(now, world)
    for seat in range(now[at.PLAYERS]):
        world[at.HAND + seat] |= chain[HIDDEN + seat]
        world[STYLE + seat] = chain[GUESSED_STYLE + seat]
    world[LUCK] = next_key(chain)
