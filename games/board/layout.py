"""The four rows of thirteen spots."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping

from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.board.fragments import cached, joined, render
from games.words import SUIT_NAMES
from rules_engine import Card, Layout, Move, Suit, View
from rules_engine.cards import DECK, SUITS


def layout_html(
    view: View, *, interactive: bool = True, better: Collection[Card] = ()
) -> SafeString:
    """`interactive` makes buttons of the spots where this seat can play. `better` is a review's."""
    last = next((turn.cards_down for turn in reversed(view.history) if turn.cards_down), ())
    plays = view.plays if interactive else ()
    held = tuple(view.held.items())
    return _table_rows(view.layout, plays, tuple(better), last, held, view.is_over)


@cached(32)  # long enough for everyone at a table to be sent the same move
def _table_rows(
    layout: Layout,
    plays: tuple[Move, ...],
    better: tuple[Card, ...],
    last: tuple[Card, ...],
    held: tuple[tuple[Card, int], ...],
    is_over: bool,
) -> SafeString:
    return rows_html(
        layout,
        SUITS,
        playable={move.card for move in plays if move.card and not move.joker_spot},
        for_joker={move.joker_spot for move in plays if move.joker_spot},
        better=better,
        last=last,
        held=dict(held),
        show_open=not is_over,
    )


def rows_html(
    layout: Layout,
    suits: Iterable[Suit],
    *,
    playable: Collection[Card] = (),
    for_joker: Collection[Card] = (),
    better: Collection[Card] = (),
    last: Collection[Card] = (),
    held: Mapping[Card, int] | None = None,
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
    rounds = held or {}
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
