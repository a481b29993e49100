"""A `View` as text. It is plain ASCII, in the notation that a bot answers in."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from rules_engine.cards import SUITS, Card

if TYPE_CHECKING:
    from rules_engine.moves import Turn
    from rules_engine.view import View

_SIGNS = {"+": "open", "*": "yours", "x": "dead"}


def draw(view: View) -> str:
    return "\n".join((*_layout(view), "", *_seats(view), "", *_own_part(view)))


def _layout(view: View) -> Iterator[str]:
    rows = [view.layout.spots(suit) for suit in SUITS]
    yield " " + "".join(f"{spot.rank_name:>4}" for spot in rows[0])
    cells = [[_spot(view, spot) for spot in row] for row in rows]
    for suit, row in zip(SUITS, cells, strict=True):
        yield suit.letter + "".join(f"{cell:>4}" for cell in row)
    shown = "".join(map("".join, cells))
    if legend := ", ".join(f"{sign} {word}" for sign, word in _SIGNS.items() if sign in shown):
        yield f"({legend})"


def _spot(view: View, spot: Card) -> str:
    if spot in view.layout.down:
        return str(spot)
    is_dead = spot in view.layout.dead or spot in view.killed
    state = "x" if is_dead else "+" if spot in view.layout.open else ""
    return state + ("*" if spot in view.hand else "") or "."


def _seats(view: View) -> Iterator[str]:
    last = {turn.seat: turn for turn in view.history}
    for seat, state in enumerate(view.seats):
        facts = [f"{state.cards} card{'s' * (state.cards != 1)}"]
        if state.cards and (left := state.passes_left) is not None:
            facts.append(f"{left} pass{'es' * (left != 1)} left")
        if state.covered:
            facts.append(f"{state.covered} covered")
        if seat == view.joker_holder:
            facts.append("has the joker")
        if state.eliminated:
            facts.append("eliminated")
        if state.place:
            facts.append(f"place {state.place}")
        if seat in last:
            facts.append(f"last move {told(last[seat])}")
        pointer = ">" if seat == view.turn and not view.is_over else " "
        yield f"{pointer} seat {seat}{' (you)' if seat == view.seat else '':6}  {', '.join(facts)}"


def told(turn: Turn) -> str:
    return str(turn.move) + ("" if turn.given_to is None else f" to seat {turn.given_to}")


def _own_part(view: View) -> Iterator[str]:
    if view.seat is not None:
        yield f"hand: {_listed(view.rules.in_order(view.hand))}"
    if pile := view.pile(view.seat):
        yield f"covered: {_listed(pile)}"
    if view.my_turn:
        yield f"legal moves: {_listed(view.legal_moves())}"
    else:
        yield "the game is over" if view.is_over else f"seat {view.turn} is to move"


def _listed(things: Iterable[object]) -> str:
    return " ".join(map(str, things)) or "empty"
