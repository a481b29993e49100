"""The four rows of thirteen spots."""

from collections.abc import Collection

from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.board.fragments import cached, joined, render
from games.words import SUIT_NAMES
from rules_engine import Card, Layout, Suit, View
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
        last=last,
        held=tuple(view.held.items()),
        show_open=not view.is_over,
    )


@cached(32)  # long enough for everyone at a table to be sent the same move
def rows_html(
    layout: Layout,
    suits: tuple[Suit, ...],
    *,
    playable: tuple[Card, ...] = (),
    for_joker: tuple[Card, ...] = (),
    better: tuple[Card, ...] = (),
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
    empty, down = _plain_spots()
    # Most spots are simply empty or filled, and are the same at every table.
    cells = [down[spot] if spot in layout.down else empty[spot] for spot in DECK]
    for spot in {*marks, *last}:
        state = marks.get(spot, "down")
        cells[spot] = _spot(spot, state, spot in last, rounds.get(spot, 0), picture)
    return joined(_row(suit, joined(cells[suit * 13 : suit * 13 + 13])) for suit in suits)


@cached(4096)
def _spot(
    card: Card, state: str, last: bool = False, held: int = 0, picture: bool = False
) -> SafeString:
    context = {"card": card, "state": state, "last": last, "held": held, "picture": picture}
    return render("board/spot.html", context)


@cached(8)
def _plain_spots() -> list[list[SafeString]]:
    return [[_spot(card, state) for card in DECK] for state in ("", "down")]


@cached(1024)
def _row(suit: Suit, spots: SafeString) -> SafeString:
    row = '<div class="row {}" role="group" aria-label="{}">{}</div>'
    return format_html(row, suit.letter, SUIT_NAMES[suit], spots)
