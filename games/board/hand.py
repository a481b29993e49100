"""The cards in a hand."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.board.fragments import cached, joined, render
from rules_engine import JOKER, Card, Move, Rules, Suit, View

# The style sheet gives a row to the whole hand, to each half or to each suit.
_HAND = (
    '<div id="hand" role="group" aria-label="{}">'
    "<div><div>{}</div><div>{}</div></div><div><div>{}</div><div>{}</div></div></div>"
)


class Note(NamedTuple):
    """What a review pins on a card."""

    points: str
    kind: str


def hand_html(view: View, notes: Mapping[Card | None, Note] | None = None) -> SafeString:
    fitting = frozenset() if view.my_turn else view.layout.open & view.hand
    return _hand(view.rules, view.hand, view.plays, fitting, tuple(notes.items()) if notes else ())


@cached(2048)  # most moves leave the other hands as they were
def _hand(
    rules: Rules,
    hand: frozenset[Card],
    plays: tuple[Move, ...],
    fitting: frozenset[Card],
    notes: tuple[tuple[Card | None, Note], ...],
) -> SafeString:
    moves: dict[Card | None, list[str]] = {}
    for move in plays:
        moves.setdefault(JOKER if move.joker_spot else move.card, []).append(str(move))
    pinned = dict(notes)
    suits: list[list[SafeString]] = [[], [], [], []]
    for card in rules.in_order(hand):
        drawn = _card(card, " ".join(moves.get(card, ())), card in fitting, pinned.get(card))
        suits[Suit.CLUBS if card == JOKER else card.suit].append(drawn)
    return format_html(_HAND, _("Your hand"), *map(joined, suits))


@cached(1024)
def _card(card: Card, moves: str, fits: bool, note: Note | None) -> SafeString:
    return render("board/card.html", {"card": card, "moves": moves, "fits": fits, "note": note})
