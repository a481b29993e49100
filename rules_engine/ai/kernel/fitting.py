"""Dealing the unseen cards so that no move of the game so far would have been illegal.

The cards lie in a list whose places have fixed owners, so any order gives the right counts.
"""

from __future__ import annotations

from rules_engine.ai.kernel import state as at
from rules_engine.ai.kernel.chance import below
from rules_engine.ai.kernel.jit import entry, inner
from rules_engine.ai.kernel.machine import IntArray, Ints, count, ints, pointer, scramble
from rules_engine.ai.kernel.rules import legal_moves

NOBODY = 6  # the owner of cards that left the game unseen
OWNERS = 7
WITH_JOKER = OWNERS  # `barred` has a second half, for an owner who also has the joker

# A chain is one guess that is changed step by step.
HIDDEN = 0  # by owner, as a mask
GUESSED_STYLE = HIDDEN + OWNERS  # by seat
TABLE_STYLE = GUESSED_STYLE + 6  # rivals at one table often play alike
FOLLOWERS = TABLE_STYLE + 1  # a bit for each seat that has that style
KEY = FOLLOWERS + 1
ORDER = KEY + 1  # the unseen cards, a one-bit mask each
CHAIN_SIZE = ORDER + 53

_SETBACK_ODDS = 1000  # against taking a swap that fits worse, which gets out of dead ends
_PATIENCE = 2_000_000  # reached only by a view that no deal could give


@entry
def find_barred(states: IntArray, moves: IntArray, barred: IntArray) -> None:
    """Mark the cards with which a seat could not have passed as it did."""
    legal = ints()
    for turn in range(len(moves)):
        if moves[turn] != at.PASS:
            continue
        s = pointer(states, turn)
        seat = s[at.TURN]
        for card in range(53):
            for joker in range(2):
                hand = s[at.HAND + seat] | 1 << card | joker * at.JOKER
                if legal[legal_moves(s, hand, legal) - 1] != at.PASS:
                    barred[joker * WITH_JOKER + seat] |= 1 << card


@inner
def misfits(chain: Ints, barred: Ints, owner: int) -> int:
    hand = chain[HIDDEN + owner]
    return count(hand & barred[owner + (WITH_JOKER if hand & at.JOKER else 0)])


@inner
def next_key(chain: Ints) -> int:
    chain[KEY] += 1
    return scramble(chain[KEY])


@inner
def swap(chain: Ints, owners: Ints, i: int, j: int) -> None:
    first, second = chain[ORDER + i], chain[ORDER + j]
    chain[ORDER + i], chain[ORDER + j] = second, first
    chain[HIDDEN + owners[i]] ^= first ^ second
    chain[HIDDEN + owners[j]] ^= first ^ second


@entry
def deal_to_fit(chains: IntArray, owner_list: IntArray, barred_list: IntArray) -> None:
    """Shuffle each chain's cards, then swap until nobody holds one that they cannot have."""
    owners, barred, unseen = pointer(owner_list, 0), pointer(barred_list, 0), len(owner_list)
    for n in range(len(chains)):
        chain = pointer(chains, n)
        for i in range(unseen):
            chain[HIDDEN + owners[i]] |= chain[ORDER + i]
        for i in range(unseen):
            swap(chain, owners, i, below(next_key(chain), i + 1))
        wrong = 0
        for owner in range(OWNERS):
            wrong += misfits(chain, barred, owner)
        for _ in range(_PATIENCE):
            if not wrong:
                break
            i, j = below(next_key(chain), unseen), below(next_key(chain), unseen)
            before = misfits(chain, barred, owners[i]) + misfits(chain, barred, owners[j])
            swap(chain, owners, i, j)
            after = misfits(chain, barred, owners[i]) + misfits(chain, barred, owners[j])
            if after <= before or not next_key(chain) % _SETBACK_ODDS:
                wrong += after - before
            else:
                swap(chain, owners, i, j)
