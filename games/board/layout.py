"""The four rows of thirteen spots."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.board.fragments import cached, joined, render
from games.words import SUIT_NAMES
from rules_engine import Card, Layout, Suit, View
from rules_engine.cards import DECK, SUITS
from rules_engine.layout import ROW_CARDS


class Row(NamedTuple):
    spots: tuple[Card, ...]
    down: frozenset[Card]
    marked: tuple[tuple[Card, str, bool, int], ...]  # with its state, if last, and rounds held


def layout_html(
    view: View,
    *,
    interactive: bool = True,
    better: Collection[Card] = (),
    shades: Mapping[Card, str] | None = None,
) -> SafeString:
    """`interactive` makes buttons of the spots where this seat can play. The rest is a coach's."""
    last = next((turn.cards_down for turn in reversed(view.history) if turn.cards_down), ())
    plays = view.plays if interactive else ()
    return rows_html(
        view.layout,
        SUITS,
        playable=tuple(move.card for move in plays if move.card and not move.joker_spot),
        for_joker=tuple(move.joker_spot for move in plays if move.joker_spot),
        better=tuple(better),
        shades=tuple(shades.items()) if shades else (),
        mine=view.hand,
        last=last,
        held=tuple(view.held.items()),
        show_open=not view.is_over,
        lost=_lost_spots(view) if view.rules.stuck == "cover" else (),
    )


def _lost_spots(view: View) -> tuple[tuple[Card, str], ...]:
    """This seat's covered cards, and the spots behind them."""
    pile = view.pile(view.seat)
    return tuple((spot, "covered" if spot in pile else "killed") for spot in sorted(view.killed))


def rows_html(
    layout: Layout,
    suits: tuple[Suit, ...],
    *,
    playable: tuple[Card, ...] = (),
    for_joker: tuple[Card, ...] = (),
    better: tuple[Card, ...] = (),
    shades: tuple[tuple[Card, str], ...] = (),
    mine: frozenset[Card] = frozenset(),
    last: tuple[Card, ...] = (),
    held: tuple[tuple[Card, int], ...] = (),
    show_open: bool = True,
    picture: bool = False,
    lost: tuple[tuple[Card, str], ...] = (),
) -> SafeString:
    """In a `picture` there is nothing to press, so no spot is a button."""
    offers = {
        **dict(lost),
        **dict.fromkeys(for_joker, "for-joker"),
        **dict.fromkeys(playable, "playable"),
        **dict.fromkeys(better, "better"),
    }
    rows = _as_everyone_sees_them(layout, last, held, show_open)
    return joined(
        _row(
            rows[suit],
            mine & ROW_CARDS[suit],
            tuple(o for o in offers.items() if o[0] in ROW_CARDS[suit]) if offers else (),
            shades,
            picture,
        )
        for suit in suits
    )


@lru_cache(32)  # long enough for everyone at a table to be sent the same move
def _as_everyone_sees_them(
    layout: Layout, last: tuple[Card, ...], held: tuple[tuple[Card, int], ...], show_open: bool
) -> list[Row]:
    states = {
        **dict.fromkeys(layout.closed_ends, "closed"),
        **dict.fromkeys(layout.open if show_open else (), "open"),
        **dict.fromkeys(layout.dead, "dead"),
        **dict.fromkeys(layout.stranded, "stranded"),
    }
    rounds, marked = dict(held), defaultdict(list)
    for spot in sorted({*states, *last}):
        marked[spot // 13].append(
            (spot, states.get(spot, "down"), spot in last, rounds.get(spot, 0))
        )
    return [
        Row(layout.spots(suit), layout.down & ROW_CARDS[suit], tuple(marked[suit]))
        for suit in SUITS
    ]


@cached(8192)  # a move leaves most rows as they were; this holds a thousand people's
def _row(
    row: Row,
    mine: frozenset[Card],
    offers: tuple[tuple[Card, str], ...],
    shades: tuple[tuple[Card, str], ...],
    picture: bool,
) -> SafeString:
    # Most spots are simply empty, filled or waiting, and are the same at every table.
    empty, down, waiting = _plain_spots()
    cells = {s: (down if s in row.down else waiting if s in mine else empty)[s] for s in row.spots}
    offered, shaded = dict(offers), dict(shades)
    marks = {spot: (state, last, held) for spot, state, last, held in row.marked}
    for spot in {*marks, *offered, *(s for s in shaded if s in cells and s not in row.down)}:
        state, last, held = marks.get(spot, ("", False, 0))
        state, shade = offered.get(spot, state), shaded.get(spot, "")
        cells[spot] = _spot(spot, state, spot in mine, last, held, picture, shade)
    return joined([_row_start(row.spots[0].suit), *cells.values(), "</div>"])


@cached(4096)
def _spot(
    card: Card,
    state: str,
    mine: bool,
    last: bool = False,
    held: int = 0,
    picture: bool = False,
    shade: str = "",
) -> SafeString:
    marks = {"mine": mine, "last": last, "held": held, "picture": picture, "shade": shade}
    return render("board/spot.html", {"card": card, "state": state, **marks})


@cached(8)
def _plain_spots() -> list[list[SafeString]]:
    kinds = ("", False), ("down", False), ("", True)
    return [[_spot(card, state, mine) for card in DECK] for state, mine in kinds]


@cached(32)
def _row_start(suit: Suit) -> SafeString:
    start = '<div class="row {}" role="group" aria-label="{}">'
    return format_html(start, suit.letter, SUIT_NAMES[suit])


def spot_words() -> dict[str, str]:
    """What a spot says when it is tapped."""
    return {
        "held": _(
            "{card} has been free to go down for {rounds} rounds. Someone may be holding it back."
        ),
        "heldOrCovered": _(
            "{card} has been free to go down for {rounds} rounds. Someone may have covered it."
        ),
        "covered": _("You covered {card}, so this spot stays empty."),
        "killed": _("{card} lies behind a card that you covered, so nobody can play it."),
        "heldByMe": _("You have held {card} back for {rounds} rounds."),
        "dead": _("{card} left the game with an eliminated player, so this spot stays empty."),
        "closed": _("The tunnel closed this end. The row now grows from its other end."),
        "stranded": _("{card} came from an eliminated hand. It counts once the row reaches it."),
        "guessing": _("Working out who holds {card}…"),
        "noGuess": _("No answer came about {card}. Wait a moment, and tap it again."),
    }
