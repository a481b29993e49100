"""Guessing the hidden cards, compiled.

A guess is the hands as they are now, and the card of each cover and gift that the seat did not
see. Taking the moves back then gives every earlier hand. So a guess can be held against all that
the rules prove, and weighed by how well it explains the rivals' choices.
"""

from __future__ import annotations

import math

from rules_engine.ai.kernel.chance import below, uniform
from rules_engine.ai.kernel.machine import IntArray, Ints, ints, pointer
from rules_engine.ai.stuck.jit import entry, inner
from rules_engine.ai.stuck.masks import Terms, count, killed_by, mask_of, open_spots
from rules_engine.ai.stuck.playing import DOWN, HAND, PILE, PLAYERS, TURN, choices, copy
from rules_engine.ai.stuck.policy import Policy, score
from rules_engine.moves import FACE_DOWN, MoveKind
from rules_engine.view import View

SEAT, KIND, CARD, TO, IS_HIDDEN, COLUMNS = range(6)  # of a past move
PLAY, EXTRA, STUCK, GIVE = range(4)  # a stop is an extra play of no card, and a pass covers none

MOST_REPAIRS = 200_000
UPHILL = 0.03  # the chance that a repair may add a misfit, so that it cannot be trapped
SHUFFLES, SETTLING, BETWEEN = 150, 100, 6  # steps: before a chain, at its start, and a deal
STEADINESS, SLIPS = 3.0, 0.1  # how closely rivals are expected to follow the policy


def past_of(view: View) -> list[tuple[int, ...]]:
    kinds = {MoveKind.PLAY: PLAY, MoveKind.GIVE: GIVE}
    return [
        (
            turn.seat,
            EXTRA if turn.is_extra else kinds.get(turn.move.kind, STUCK),
            mask_of(view.rules, [turn.move.card]),
            turn.given_to or 0,
            turn.move.kind in FACE_DOWN and turn.move.card is None,
        )
        for turn in view.history
    ]


@inner
def _any_of(cards: int, key: int) -> int:
    for _ in range(below(key, count(cards))):
        cards &= cards - 1
    return cards & -cards


@inner
def _take_back(state: Ints, move: Ints) -> int:
    """Returns how many seats away from its receiver a gift was found."""
    seat, card, away = move[SEAT], move[CARD], 0
    if move[KIND] == GIVE:
        holder = move[TO]
        while away < state[PLAYERS] and not state[HAND + holder] & card:
            holder, away = holder + 1 if holder + 1 < state[PLAYERS] else 0, away + 1
        state[HAND + holder] &= ~card
    else:
        state[PILE + seat if move[KIND] == STUCK else DOWN] &= ~card
    state[HAND + seat] |= card
    return away


@inner
def _misfits(terms: Terms, now: Ints, past: IntArray, most: int) -> int:
    """How far the guess is from a legal game. It stops counting once past `most`."""
    state, found = ints(), 0
    copy(now, state)
    for n in range(len(past) - 1, -1, -1):
        move = pointer(past, n)
        found += _take_back(state, move) * (9 if move[IS_HIDDEN] else 1)
        if move[KIND] >= STUCK:
            hand, spots = state[HAND + move[SEAT]], open_spots(terms, state[DOWN])
            if move[KIND] == STUCK:
                found += count(hand & spots)
            elif move[CARD] & spots:
                found += count(hand & ~spots)
            if found > most:
                break
    return found


@inner
def _likelihood(terms: Terms, policy: Policy, now: Ints, past: IntArray, least: float) -> float:
    """Of the rivals' choices. It stops once under `least`."""
    state, chance = ints(), 1.0
    copy(now, state)
    for n in range(len(past) - 1, -1, -1):
        move = pointer(past, n)
        _take_back(state, move)
        hand, down = state[HAND + move[SEAT]], state[DOWN]
        cards, is_face_down = choices(terms, hand, down, move[KIND] == GIVE)
        options = count(cards) + (move[KIND] == EXTRA)
        if options < 2 or move[SEAT] == now[TURN]:
            continue
        weights = policy.face_down if is_face_down else policy.play
        killed, chosen, total = killed_by(state[PILE + move[SEAT]]), 0.0, 0.0
        for _ in range(options):
            card = cards & -cards
            cards ^= card
            appeal = math.exp(STEADINESS * score(terms, weights, card, hand, down, killed))
            chosen, total = appeal if card == move[CARD] else chosen, total + appeal
        chance *= (1 - SLIPS) * chosen / total + SLIPS / options
        if chance < least:
            break
    return chance


@inner
def _exchange(state: Ints, past: IntArray, pair: int, until: int) -> None:
    """Two cards trade their pasts, up to a move or up to now. A second call undoes it."""
    if until == len(past):
        for n in range(HAND, PILE + state[PLAYERS]):
            state[n] ^= pair if count(state[n] & pair) == 1 else 0
    for n in range(min(until + 1, len(past))):
        move = pointer(past, n)
        move[CARD] ^= pair if move[IS_HIDDEN] and move[CARD] & pair else 0


@inner
def _fill_in_gifts(now: Ints, past: IntArray, gifts: IntArray, key: int) -> int:
    """Any card that the receiver then had. Lists the hidden gifts, and returns how many."""
    state, found = ints(), 0
    copy(now, state)
    for n in range(len(past) - 1, -1, -1):
        move = pointer(past, n)
        if move[IS_HIDDEN] and move[KIND] == GIVE:
            cards = state[HAND + move[TO]] or state[DOWN] or state[HAND + now[TURN]]
            move[CARD], gifts[found] = _any_of(cards, key + n), n
            found += 1
        _take_back(state, move)
    return found


@entry
def guess(
    terms: Terms, policy: Policy, start: IntArray, past: IntArray, gifts: IntArray, key: int,
    worlds: IntArray, each: int,
) -> int:  # fmt: skip
    """Fills `worlds`, in chains of `each`, by Metropolis steps from any deal of the right counts.

    Returns the misfits that could not be repaired. No later step adds to them.
    """
    state = pointer(start, 0)
    unseen = terms.deck & ~(state[DOWN] | state[HAND + state[TURN]] | state[PILE + state[TURN]])
    hidden_gifts = _fill_in_gifts(state, past, gifts, key)
    misfits, chance = _misfits(terms, state, past, 1 << 30), 0.0
    repairs, step, done = 0, 0, 0
    while done < len(worlds):
        key += 8
        until, pair = len(past), _any_of(unseen, key) ^ _any_of(unseen, key + 1)
        if hidden_gifts and below(key + 2, 3):
            until = gifts[below(key + 3, hidden_gifts)]
            pair = past[until, CARD] ^ _any_of(terms.deck, key + 4)
        _exchange(state, past, pair, until)

        is_repairing = misfits > 0 and repairs < MOST_REPAIRS
        most = misfits + (is_repairing and uniform(key + 5) < UPHILL)
        after = _misfits(terms, state, past, most)
        is_kept = after <= most
        if is_kept and step >= SHUFFLES:
            least = chance * uniform(key + 6)
            likelihood = _likelihood(terms, policy, state, past, least)
            is_kept = likelihood >= least
            chance = likelihood if is_kept else chance
        if is_kept:
            misfits = after
        else:
            _exchange(state, past, pair, until)

        repairs, step = repairs + is_repairing, step + (not is_repairing)
        if step == SHUFFLES + SETTLING + BETWEEN * (done % each):
            copy(state, pointer(worlds, done))
            done += 1
            if done % each == 0:
                step, chance = 0, 0.0
    return misfits
