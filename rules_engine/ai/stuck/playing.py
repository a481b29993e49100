"""Playing a game out, compiled. A move is its card, or 0 for a pass or a stop."""

from __future__ import annotations

from rules_engine.ai.kernel.machine import FloatArray, IntArray, Ints, ints, pointer
from rules_engine.ai.stuck.jit import entry, inner
from rules_engine.ai.stuck.masks import Terms, count, ends, killed_by, mask_of, open_spots, pips
from rules_engine.ai.stuck.policy import Policy, score
from rules_engine.rules import MAX_PLAYERS
from rules_engine.view import View

# A state is a list. It starts with these for each seat. A place is 0 until the seat is out.
HAND, PILE, PASSES, PLACE = range(0, 4 * MAX_PLAYERS, MAX_PLAYERS)
_SEATS = 4 * MAX_PLAYERS
PLAYERS, DOWN, TURN, ASKER, IS_EXTRA, EMPTY_HANDS, SIZE = range(_SEATS, _SEATS + 7)
NOBODY = ANY_MOVE = -1


def state_of(view: View) -> list[int]:
    """With only the seat's own hand and pile filled in."""
    state, rules = [0] * SIZE, view.rules
    state[HAND + view.turn] = mask_of(rules, view.hand)
    state[PILE + view.turn] = mask_of(rules, view.pile(view.turn))
    for n, seat in enumerate(view.seats):
        state[PASSES + n], state[PLACE + n] = seat.passes_used, seat.place or 0
    state[PLAYERS], state[DOWN] = view.players, mask_of(rules, view.layout.down)
    state[TURN], state[ASKER] = view.turn, NOBODY if view.asker is None else view.asker
    state[IS_EXTRA] = int(view.is_extra_play)
    state[EMPTY_HANDS] = view.players - len(view.still_playing)
    return state


@inner
def copy(source: Ints, state: Ints) -> None:
    for n in range(SIZE):
        state[n] = source[n]


@inner
def choices(terms: Terms, hand: int, down: int, is_gift: bool) -> tuple[int, bool]:
    """The cards to choose from, and whether the one chosen goes face down."""
    plays = hand & open_spots(terms, down)
    if is_gift:
        return (hand if plays == hand else hand ^ plays), True
    return (hand, True) if terms.covers and not plays else (plays, False)


@inner
def _choose(terms: Terms, policy: Policy, state: Ints) -> int:
    hand, down = state[HAND + state[TURN]], state[DOWN]
    cards, is_face_down = choices(terms, hand, down, state[ASKER] != NOBODY)
    if not cards or not (cards & cards - 1 or state[IS_EXTRA]):
        return cards
    weights = policy.face_down if is_face_down else policy.play
    killed = killed_by(state[PILE + state[TURN]])
    best, most = 0, 0.0 if state[IS_EXTRA] and hand & hand - 1 else -1e9
    while cards:
        card = cards & -cards
        cards ^= card
        worth = score(terms, weights, card, hand, down, killed)
        if worth > most:
            best, most = card, worth
    return best


@inner
def _next_with_cards(state: Ints, seat: int, way: int) -> int:
    players = state[PLAYERS]
    for _ in range(players):
        seat += way
        seat = 0 if seat == players else players - 1 if seat < 0 else seat
        if state[HAND + seat]:
            break
    return seat


@inner
def _make(terms: Terms, state: Ints, card: int) -> bool:
    """Returns whether the game goes on."""
    seat, asker, was_extra = state[TURN], state[ASKER], state[IS_EXTRA]
    state[ASKER], state[IS_EXTRA] = NOBODY, 0
    if not card and not was_extra:
        state[PASSES + seat] += 1
        state[ASKER], state[TURN] = seat, _next_with_cards(state, seat, -1)
        return True
    state[HAND + seat] ^= card
    if asker != NOBODY:
        state[HAND + asker] |= card
    elif card & open_spots(terms, state[DOWN]):
        state[DOWN] |= card
        if terms.extra_play and card & ends(terms) and state[HAND + seat]:
            state[IS_EXTRA] = 1
            return True
    else:
        state[PILE + seat] |= card
    state[TURN] = _next_with_cards(state, seat if asker == NOBODY else asker, 1)
    if state[HAND + seat]:
        return True
    state[EMPTY_HANDS] += 1
    if terms.covers:
        return state[EMPTY_HANDS] < state[PLAYERS]
    state[PLACE + seat] = state[EMPTY_HANDS]
    return not terms.first_out and state[EMPTY_HANDS] < state[PLAYERS] - 1


@inner
def _result(terms: Terms, state: Ints, seat: int) -> tuple[float, int]:
    """What `analysis.points_of` gives the seat, and its place."""
    players, lost, by_others = state[PLAYERS], ints(), 0
    for n in range(players):
        left = state[HAND + n] | state[PILE + n]
        lost[n] = pips(left) if terms.by_pips else count(left)
        lost[n] += terms.pass_price * state[PASSES + n]
    place = 1
    for n in range(players):
        by_others += 0 if n == seat else lost[n]
        place += 1 if state[PLACE + n] or lost[n] < lost[seat] else 0
    place = state[PLACE + seat] or place
    if terms.covers:
        return by_others / (players - 1) - lost[seat], place
    if terms.by_place:
        return float(players - place), place
    return float(-lost[seat] if place > 1 else 0 if terms.by_pips else by_others), place


@entry
def play_out(
    terms: Terms, worlds: IntArray, move: int, seat: int, own: Policy, rivals: Policy,
    points: FloatArray,
) -> int:  # fmt: skip
    """Each world from `move` on. Fills in the seat's `points`, and returns its wins."""
    state, wins = ints(), 0
    for n in range(len(worlds)):
        copy(pointer(worlds, n), state)
        card, goes_on = move, True
        while goes_on:
            if card == ANY_MOVE:
                card = _choose(terms, own if state[TURN] == seat else rivals, state)
            card, goes_on = ANY_MOVE, _make(terms, state, card)
        points[n], place = _result(terms, state, seat)
        wins += place == 1
    return wins
