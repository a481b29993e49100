"""The four rows of thirteen spots."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.presenters.fragments import fragment, joined
from games.words import SUIT_NAMES
from rules_engine import Card, Layout, Suit, View
from rules_engine.cards import ROWS

# The spot, its state, whether it is the last move, and its Held rounds.
Spot = tuple[Card, str, bool, int]


def layout_html(
    view: View, *, interactive: bool = True, better: Collection[Card] = ()
) -> SafeString:
    """`interactive` makes buttons of the spots where this seat can play. `better` is a review's."""
    last = next((turn.cards_down for turn in reversed(view.history) if turn.cards_down), ())
    plays = view.plays if interactive else ()
    return rows_html(
        view.layout,
        Suit,
        playable={move.card for move in plays if move.card and not move.joker_spot},
        for_joker={move.joker_spot for move in plays if move.joker_spot},
        better=better,
        last=last,
        held=view.held,
        show_open=not view.is_over,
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
) -> SafeString:
    states = {
        **dict.fromkeys(layout.closed_ends, "closed"),
        **dict.fromkeys(layout.open if show_open else (), "open"),
        **dict.fromkeys(for_joker, "for-joker"),
        **dict.fromkeys(playable, "playable"),
        **dict.fromkeys(better, "better"),
        **dict.fromkeys(layout.dead, "dead"),
        **dict.fromkeys(layout.down, "down"),
        **dict.fromkeys(layout.stranded, "stranded"),
    }
    rounds, language = held or {}, get_language()
    return joined(
        _row(
            language,
            suit,
            tuple((s, states.get(s, ""), s in last, rounds.get(s, 0)) for s in ROWS[suit]),
        )
        for suit in suits
    )


@lru_cache(maxsize=2048)
def _row(language: str, suit: Suit, spots: tuple[Spot, ...]) -> SafeString:
    cells = joined(
        fragment("table/spot.html", card=card, state=state, last=last, held=held)
        for card, state, last, held in spots
    )
    return format_html(
        '<div class="row {}" role="group" aria-label="{}">{}</div>',
        suit.letter,
        SUIT_NAMES[suit],
        cells,
    )
