"""The cards in a hand."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games import words
from games.board.fragments import cached, joined, render
from rules_engine import JOKER, Card, Move, Rules, Suit, Turn, View, scoring

# The style sheet gives a row to the whole hand, to each half or to each suit.
_HAND = (
    '<div id="hand" role="group" aria-label="{}">'
    "<div><div>{}</div><div>{}</div></div><div><div>{}</div><div>{}</div></div></div>"
)


class Note(NamedTuple):
    """What a review pins on a card."""

    points: str
    kind: str


class Offer(NamedTuple):
    """What comes of choosing a card to cover or to give."""

    move: str  # empty if it may not be chosen
    label: str  # for the button
    says: str
    cost: str = ""


def hand_html(view: View, notes: Mapping[Card | None, Note] | None = None) -> SafeString:
    fitting = frozenset() if view.my_turn else view.layout.open & view.hand
    pinned = tuple(notes.items()) if notes else ()
    if view.rules.stuck == "pass":
        return _hand(view.rules, view.hand, view.plays, fitting, pinned)
    gift = latest_gift(view)
    new, lost = gift.move.card if gift else None, view.hand & view.killed
    return _hand(view.rules, view.hand, view.plays, fitting, pinned, _offers(view), lost, new)


def latest_gift(view: View) -> Turn | None:
    """The gift that this seat has had since it last moved."""
    if view.seat is None or view.rules.stuck != "take":
        return None
    for turn in reversed(view.history):
        if view.seat in (turn.seat, turn.given_to):
            return turn if turn.seat != view.seat and turn.move.card else None
    return None


def _offers(view: View) -> tuple[tuple[Card, Offer], ...]:
    if not view.my_turn or view.plays:
        return ()
    if view.rules.stuck == "cover":
        return tuple((card, _covering(view, card)) for card in sorted(view.hand))
    if view.asker is None:
        return ()
    legal = view.legal_moves()
    return tuple(
        (card, Offer(str(move), words.move_name(move), _("Press Give to hand it over.")))
        if (move := Move.give(card)) in legal
        else (card, Offer("", "", words.objection(view, move)))
        for card in sorted(view.hand)
    )


def _covering(view: View, card: Card) -> Offer:
    move, lost = Move.cover(card), view.lost_with(card)
    cost = scoring.of(view.rules).price(view.rules, lost)
    behind = words.listed(each.label for each in lost[1:])
    if not lost:
        text = _("{card} is lost already, so covering it costs nothing more.")
    elif behind:
        text = _("Covering {card} also loses your {cards}: {pips}.")
    else:
        text = _("Covering {card} costs {pips}.")
    says = text.format(card=card.label, cards=behind, pips=words.pips(cost))
    return Offer(str(move), words.move_name(move), says, str(cost) if lost else "")


@cached(2048)  # most moves leave the other hands as they were
def _hand(
    rules: Rules,
    hand: frozenset[Card],
    plays: tuple[Move, ...],
    fitting: frozenset[Card],
    notes: tuple[tuple[Card | None, Note], ...],
    offers: tuple[tuple[Card, Offer], ...] = (),
    lost: frozenset[Card] = frozenset(),
    new: Card | None = None,
) -> SafeString:
    moves: dict[Card | None, list[str]] = {}
    for move in plays:
        moves.setdefault(JOKER if move.joker_spot else move.card, []).append(str(move))
    pinned, offered = dict(notes), dict(offers)
    suits: list[list[SafeString]] = [[], [], [], []]
    for card in rules.in_order(hand):
        marks = card in fitting, pinned.get(card), offered.get(card), card in lost, card == new
        drawn = _card(card, " ".join(moves.get(card, ())), *marks)
        suits[Suit.CLUBS if card == JOKER else card.suit].append(drawn)
    return format_html(_HAND, _("Your hand"), *map(joined, suits))


@cached(2048)
def _card(
    card: Card,
    moves: str,
    fits: bool,
    note: Note | None,
    offer: Offer | None,
    lost: bool,
    new: bool,
) -> SafeString:
    cost = offer.cost if offer else ""
    marks = {"fits": fits, "note": note, "offer": offer, "lost": lost, "new": new}
    return render("board/card.html", {"card": card, "moves": moves, "cost": cost, **marks})
