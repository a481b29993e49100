"""The cards in a hand."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.board.fragments import cached, fragment, joined
from rules_engine import JOKER, Card, Move, View

_FANS = (5, 6, 8, 10, 12, 14, 18, 21, 28)  # the hand sizes that the style sheet arranges
_HAND = '<div id="hand" role="group" aria-label="{}" data-fan="{}">{}</div>'


class Note(NamedTuple):
    """What a review pins on a card."""

    points: str
    kind: str


def hand_html(view: View, notes: Mapping[Card | None, Note] | None = None) -> SafeString:
    fitting = frozenset() if view.my_turn else view.layout.open & view.hand
    return _hand(view.hand, view.plays, fitting, tuple(notes.items()) if notes else ())


@cached(1024)  # most moves leave the other hands as they were
def _hand(
    hand: frozenset[Card],
    plays: tuple[Move, ...],
    fitting: frozenset[Card],
    notes: tuple[tuple[Card | None, Note], ...],
) -> SafeString:
    moves: dict[Card | None, list[str]] = {}
    for move in plays:
        moves.setdefault(JOKER if move.joker_spot else move.card, []).append(str(move))
    pinned = dict(notes)
    cards = joined(
        fragment(
            "board/card.html",
            card=card,
            moves=" ".join(moves.get(card, ())),
            fits=card in fitting,
            note=pinned.get(card),
        )
        for card in sorted(hand)
    )
    fan = next(size for size in _FANS if len(hand) <= size)
    return format_html(_HAND, _("Your hand"), fan, cards)
