"""Legal moves and what they do: `View` and `Game` on masks."""

from __future__ import annotations

from rules_engine.ai.kernel import state as at
from rules_engine.ai.kernel.jit import inner
from rules_engine.ai.kernel.machine import Ints, highest, lowest

# A row is worked on in fourteen bits: a low ace is bit 0, and a high ace is bit 13.
ROW = (1 << 13) - 1
SIDE = 0b111111  # the spots below the 7
SEVEN = 1 << 6
ABOVE = 0b1111111 << 7
SEVENS = sum(SEVEN << 13 * suit for suit in range(4))


@inner
def suit_of(card: int) -> int:
    return card * 79 >> 10  # `card // 13`, without the cost of Python's signed division


@inner
def row_of(s: Ints, cards: int, first: int) -> int:
    """The part of `cards` in the row whose ace is card `first`, with the ace in its place."""
    row = cards >> first & ROW
    return row + (row & s[at.ACE_HIGH]) * ROW


@inner
def bit_of(s: Ints, card: int) -> int:
    bit = card - 13 * suit_of(card)
    return bit + 13 * (bit < s[at.ACE_HIGH])


@inner
def open_in_row(s: Ints, down: int, first: int) -> int:
    """The open spots, dead ones included, of the row whose ace is card `first`."""
    empty = row_of(s, ~down, first)
    if empty & SEVEN:
        return SEVEN << first
    low, high = empty & SIDE, empty & ABOVE
    spots = 1 << highest(low | 1) & low | high & -high
    if s[at.ENDS] != at.CLOSED and not (low and high):
        inward = 1 << highest(high | 1) & high | low & -low
        spots = inward if s[at.ENDS] == at.TUNNEL else inward | spots
    return (spots & ROW | spots >> 13) << first


@inner
def open_spots(s: Ints, down: int) -> int:
    spots = 0
    for suit in range(4):
        spots |= open_in_row(s, down, 13 * suit)
    return spots & ~s[at.DEAD]


@inner
def pass_eliminates(s: Ints, seat: int) -> bool:
    return (s[at.PASSES_LEFT + seat] == 0) | (s[at.IN_A_ROW + seat] + 1 == s[at.ROW_LIMIT])


@inner
def may_hold_back(s: Ints) -> bool:
    seat = s[at.TURN]
    if not s[at.HOLD_BACK]:
        return False
    if pass_eliminates(s, seat):
        return s[at.LAST_PASS_BY_CHOICE] != 0
    endless = s[at.PASSES_LEFT + seat] == at.UNLIMITED and s[at.ROW_LIMIT] == 0
    return not endless or s[at.PASS_RUN] < s[at.PLAYING]


@inner
def legal_moves(s: Ints, hand: int, moves: Ints) -> int:
    """List the moves of the seat on turn, were it to hold `hand`. A pass comes last."""
    cards, n = s[at.MUST_OPEN] or hand & s[at.OPEN], 0
    while cards:
        moves[n] = lowest(cards) | at.PLAIN
        cards &= cards - 1
        n += 1
    if s[at.MUST_OPEN]:
        return n
    if hand & at.JOKER:
        n = _add_joker_moves(s, hand, moves, n)
    moves[n] = at.PASS
    return n + ((n == 0) | may_hold_back(s))


@inner
def _add_joker_moves(s: Ints, hand: int, moves: Ints, n: int) -> int:
    bridge = s[at.JOKER_RULE] == at.BRIDGE
    if s[at.CARDS + s[at.TURN]] <= 1 + bridge and not s[at.JOKER_LAST]:
        return n
    spots = s[at.OPEN] & ~hand
    while spots:
        spot = lowest(spots)
        spots &= spots - 1
        if not bridge:
            moves[n] = at.NONE | spot << 6
            n += 1
            continue
        first = spot // 13 * 13
        playable = hand & open_in_row(s, s[at.DOWN] | 1 << spot, first)
        for step in (12, 1):
            card = first + (spot + step) % 13
            beside = s[at.ENDS] != at.CLOSED or abs(bit_of(s, card) - bit_of(s, spot)) == 1
            if playable >> card & 1 and beside:
                moves[n] = card | spot << 6
                n += 1
    return n


@inner
def play(s: Ints, move: int) -> None:
    """Make a legal move, in place."""
    seat = s[at.TURN]
    s[at.MUST_OPEN] = 0
    if move == at.PASS:
        _pass(s, seat)
    else:
        _put_down(s, seat, move & at.NONE, move >> 6)
    s[at.WAS_OPEN + seat] = s[at.OPEN]
    if s[at.PLAYING] <= 1 or (s[at.GONE_OUT] and s[at.FIRST_OUT]):
        s[at.OVER] = 1
        return
    s[at.TURN] = next_seat(s, seat)


@inner
def next_seat(s: Ints, seat: int) -> int:
    while True:
        seat = (seat + 1) * (seat + 1 < s[at.PLAYERS])
        if s[at.CARDS + seat]:
            return seat


@inner
def _pass(s: Ints, seat: int) -> None:
    if pass_eliminates(s, seat):
        if not s[at.FACE_DOWN]:
            s[at.DOWN] |= s[at.HAND + seat] & ~at.JOKER
            s[at.OPEN] = open_spots(s, s[at.DOWN])
        s[at.GIVEN_UP + seat] = s[at.HAND + seat]
        s[at.HAND + seat] = s[at.CARDS + seat] = 0
        s[at.PLACE + seat] = s[at.GONE_OUT] + s[at.PLAYING]
        s[at.PLAYING] -= 1
    elif s[at.PASSES_LEFT + seat] != at.UNLIMITED:
        s[at.PASSES_LEFT + seat] -= 1
    s[at.PASSES_USED + seat] += 1
    s[at.IN_A_ROW + seat] += 1
    s[at.PASS_RUN] += 1


@inner
def _put_down(s: Ints, seat: int, card: int, spot: int) -> None:
    s[at.IN_A_ROW + seat] = s[at.PASS_RUN] = 0
    if spot != at.NONE:
        holder = 0
        while holder < s[at.PLAYERS] and not s[at.HAND + holder] >> spot & 1:
            holder += 1
        if holder == s[at.PLAYERS]:
            s[at.DEAD] |= 1 << spot
            s[at.OPEN] &= ~s[at.DEAD]
            return
        s[at.HAND + holder] ^= 1 << spot | at.JOKER
        s[at.HAND + seat] ^= at.JOKER
        s[at.CARDS + seat] -= 1
        s[at.DOWN] |= 1 << spot
    if card != at.NONE:
        s[at.HAND + seat] ^= 1 << card
        s[at.CARDS + seat] -= 1
        s[at.DOWN] |= 1 << card
    first = 13 * suit_of(min(card, spot))
    row = open_in_row(s, s[at.DOWN], first) & ~s[at.DEAD]
    s[at.OPEN] = s[at.OPEN] & ~(ROW << first) | row
    if not s[at.CARDS + seat]:
        s[at.GONE_OUT] += 1
        s[at.PLACE + seat] = s[at.GONE_OUT]
        s[at.PLAYING] -= 1


@inner
def place(s: Ints, seat: int) -> int:
    """Where `seat` finished. Those still holding cards rank by fewest."""
    if s[at.PLACE + seat]:
        return s[at.PLACE + seat]
    ahead = s[at.GONE_OUT]
    for other in range(s[at.PLAYERS]):
        ahead += 0 < s[at.CARDS + other] < s[at.CARDS + seat]
    return ahead + 1


@inner
def copy(source: Ints, target: Ints) -> None:
    for field in range(at.SIZE):
        target[field] = source[field]
