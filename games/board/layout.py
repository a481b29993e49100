"""The four rows of thirteen spots."""

from collections.abc import Collection

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.board.fragments import cached, joined, render
from games.words import SUIT_NAMES
from rules_engine import JOKER, Card, Layout, Suit, View
from rules_engine.cards import DECK, SUITS


def layout_html(
    view: View, *, interactive: bool = True, better: Collection[Card] = ()
) -> SafeString:
    """`interactive` makes buttons of the spots where this seat can play. `better` is a review's."""
    last = next((turn.cards_down for turn in reversed(view.history) if turn.cards_down), ())
    plays = view.plays if interactive else ()
    return rows_html(
        view.layout,
        SUITS,
        playable=tuple(move.card for move in plays if move.card and not move.joker_spot),
        for_joker=tuple(move.joker_spot for move in plays if move.joker_spot),
        better=tuple(better),
        mine=view.hand,
        last=last,
        held=tuple(view.held.items()),
        show_open=not view.is_over,
    )


def rows_html(
    layout: Layout,
    suits: tuple[Suit, ...],
    *,
    playable: tuple[Card, ...] = (),
    for_joker: tuple[Card, ...] = (),
    better: tuple[Card, ...] = (),
    mine: frozenset[Card] = frozenset(),
    last: tuple[Card, ...] = (),
    held: tuple[tuple[Card, int], ...] = (),
    show_open: bool = True,
    picture: bool = False,
) -> SafeString:
    """In a `picture` there is nothing to press, so no spot is a button."""
    marks = {
        **dict.fromkeys(layout.closed_ends, "closed"),
        **dict.fromkeys(layout.open if show_open else (), "open"),
        **dict.fromkeys(for_joker, "for-joker"),
        **dict.fromkeys(playable, "playable"),
        **dict.fromkeys(better, "better"),
        **dict.fromkeys(layout.dead, "dead"),
        **dict.fromkeys(layout.stranded, "stranded"),
    }
    rounds = dict(held)
    empty, down, waiting = _plain_spots()
    # Most spots are simply empty or filled, and are the same at every table.
    cells = [down[spot] if spot in layout.down else empty[spot] for spot in DECK]
    for spot in mine - {JOKER}:
        cells[spot] = waiting[spot]
    for spot in {*marks, *last}:
        state = marks.get(spot, "down")
        cells[spot] = _spot(spot, state, spot in mine, spot in last, rounds.get(spot, 0), picture)
    return joined(
        _row(suit, joined([cells[spot] for spot in layout.spots(suit)])) for suit in suits
    )


@cached(4096)
def _spot(
    card: Card, state: str, mine: bool, last: bool = False, held: int = 0, picture: bool = False
) -> SafeString:
    marks = {"mine": mine, "last": last, "held": held, "picture": picture}
    return render("board/spot.html", {"card": card, "state": state, **marks})


@cached(8)
def _plain_spots() -> list[list[SafeString]]:
    kinds = ("", False), ("down", False), ("", True)
    return [[_spot(card, state, mine) for card in DECK] for state, mine in kinds]


@cached(1024)
def _row(suit: Suit, spots: SafeString) -> SafeString:
    row = '<div class="row {}" role="group" aria-label="{}">{}</div>'
    return format_html(row, suit.letter, SUIT_NAMES[suit], spots)


def spot_words() -> dict[str, str]:
    """What a marked spot says when it is tapped."""
    return {
        "held": _(
            "{card} has been free to go down for {rounds} rounds. Someone may be holding it back."
        ),
        "heldByMe": _("You have held {card} back for {rounds} rounds."),
        "dead": _("{card} left the game with an eliminated player, so this spot stays empty."),
        "closed": _("The tunnel closed this end. The row now grows from its other end."),
        "stranded": _("{card} came from an eliminated hand. It counts once the row reaches it."),
    }
