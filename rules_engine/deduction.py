"""What the others' passes say about who holds what, from one seat's `View`."""

import random
from collections import Counter
from typing import NamedTuple

from rules_engine.ai.gate import require_kernel
from rules_engine.cards import Card
from rules_engine.view import View

TELLING = 0.25  # by how much a deduction must change a chance


class Deduction(NamedTuple):
    """A rival passed while these spots were open, and so is unlikely to hold any of them."""

    seat: int
    cards: tuple[Card, ...]
    chance: float  # that they hold none
    by_counting: float


def passes_over(view: View, spot: Card) -> Counter[int]:
    """How often each rival who is still playing has passed since this spot opened."""
    since = dict(view.opened).get(spot, len(view.history))
    seats = (turn.seat for turn in view.history[since:] if turn.move.is_pass)
    return Counter(seat for seat in seats if seat != view.seat and view.seats[seat].cards)


def ruled_out(view: View, card: Card) -> list[int]:
    """The rivals who passed over it where the rules would have made them play it."""
    return [] if view.rules.hold_back else sorted(passes_over(view, card))


def candidates(view: View, card: Card) -> list[int]:
    """Those who may hold a card that this seat cannot see."""
    return [n for n in view.still_playing if n != view.seat and n not in ruled_out(view, card)]


def deduce(view: View, rng: random.Random) -> Deduction | None:
    """The one that changes most. With one rival left, the counts already tell everything."""
    require_kernel(view.rules, "deduce")
    from rules_engine.ai import reading

    spots = sorted(view.layout.open - view.hand)
    passed = {
        seat: cards
        for seat in view.still_playing
        if (cards := frozenset(spot for spot in spots if seat in passes_over(view, spot)))
    }
    if not passed or len(view.still_playing) < 3:
        return None
    read, counted = (reading.holds_none(view, passed, rng, blind) for blind in (False, True))
    seat = max(passed, key=lambda seat: read[seat] - counted[seat])
    if read[seat] - counted[seat] < TELLING or read[seat] < 0.7:
        return None
    return Deduction(
        seat, tuple(sorted(passed[seat])), round(read[seat], 2), round(counted[seat], 2)
    )
