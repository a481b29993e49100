"""The cards in a hand."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.presenters.fragments import joined, language, render, stencil
from rules_engine import JOKER, Card, View

_FANS = (5, 6, 8, 10, 12, 14, 18, 21, 28)  # the hand sizes that the style sheet arranges


class Note(NamedTuple):
    """What a review pins on a card."""

    points: str
    kind: str


def hand_html(view: View, notes: Mapping[Card | None, Note] | None = None) -> SafeString:
    """A note under None is on the pass, which is then drawn as one more card."""
    moves: dict[Card | None, list[str]] = {}
    for move in view.plays:
        moves.setdefault(JOKER if move.joker_spot else move.card, []).append(str(move))
    speaking = language()
    fitting = frozenset() if view.my_turn else view.layout.open
    cards = joined(
        _card(speaking, card, tuple(moves.get(card, ())), card in fitting, (notes or {}).get(card))
        for card in sorted(view.hand)
    )
    fan = next(size for size in _FANS if len(view.hand) <= size)
    return stencil("table/hand.html", {"cards": cards}, fan=fan)


@lru_cache(maxsize=2048)
def _card(
    language: str, card: Card, moves: tuple[str, ...], fits: bool, note: Note | None
) -> SafeString:
    context = {"card": card, "is_joker": card == JOKER, "fits": fits, "note": note}
    return render("table/card.html", context | {"moves": " ".join(moves)})
