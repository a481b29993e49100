"""The cards in a hand."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.presenters.fragments import joined, language, render, stencil
from rules_engine import JOKER, Card, Move, View

_FANS = (5, 6, 8, 10, 12, 14, 18, 21, 28)  # the hand sizes that the style sheet arranges


class Note(NamedTuple):
    """What a review pins on a card."""

    points: str
    kind: str


def hand_html(view: View, notes: Mapping[Card | None, Note] | None = None) -> SafeString:
    fitting = frozenset() if view.my_turn else view.layout.open & view.hand
    return _hand(language(), view.hand, view.plays, fitting, tuple(notes.items()) if notes else ())


@lru_cache(maxsize=1024)  # most moves leave the other hands as they were
def _hand(
    language: str,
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
        _card(language, card, tuple(moves.get(card, ())), card in fitting, pinned.get(card))
        for card in sorted(hand)
    )
    fan = next(size for size in _FANS if len(hand) <= size)
    return stencil("table/hand.html", {"cards": cards}, fan=fan)


@lru_cache(maxsize=2048)
def _card(
    language: str, card: Card, moves: tuple[str, ...], fits: bool, note: Note | None
) -> SafeString:
    context = {"card": card, "is_joker": card == JOKER, "fits": fits, "note": note}
    return render("table/card.html", context | {"moves": " ".join(moves)})
