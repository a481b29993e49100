"""The cards in a hand."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.presenters.fragments import fragment, joined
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
    cards = joined(
        fragment(
            "table/card.html",
            card=card,
            is_joker=card == JOKER,
            moves=" ".join(moves.get(card, ())),
            fits=not view.my_turn and card in view.layout.open,
            note=notes.get(card) if notes else None,
        )
        for card in sorted(view.hand)
    )
    count = len(view.hand)
    if notes and None in notes:
        cards, count = cards + fragment("replay/pass.html", note=notes[None]), count + 1
    return format_html(
        '<div id="hand" role="group" aria-label="{}" data-fan="{}">{}</div>',
        _("Your hand"),
        next(size for size in _FANS if count <= size),
        cards,
    )
