"""The moves in words. Entry 0 is the deal, and entry n is move n."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from html import escape

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from games import words
from games.models import Move
from games.presenters.fragments import language
from games.presenters.seats import Person
from rules_engine import Card, Turn, View

# A sentence with {placeholders}, whose {name} is a seat and whose other values are cards or text.
Line = tuple[str, int, dict[str, Sequence[Card] | str]]


# Stand-ins for the seats' names, so that one wording of a move serves every table.
_SEAT_MARKS = "\x01\x02\x03\x04\x05\x06"


def log_html(
    view: View, people: Sequence[Person], made_by: Sequence[str], start: int = 0
) -> SafeString:
    """The entries from `start` on, newest first."""
    items = []
    for number in range(len(view.history), start - 1, -1):
        said, shown = entry(view, people, made_by, number)
        mark = " data-for-you" if number and _made_for_me(view, made_by, number) else ""
        items.append(f'<li id="entry-{number}" data-say="{escape(said)}"{mark}>{shown}</li>')
    return SafeString("".join(items))


def entry(
    view: View, people: Sequence[Person], made_by: Sequence[str], number: int
) -> tuple[str, SafeString]:
    """One entry as a screen reader should say it, and as it is shown."""
    if number:
        turn = view.history[number - 1]
        said, shown = _move_wording(
            language(),
            turn,
            made_by[number - 1] if made_by else "",
            view.seats[turn.seat].place if turn.went_out or turn.eliminated else None,
            view.rules.eliminated_cards == "face_down",
        )
    else:
        said, shown = _wording(list(_deal_lines(view)))
    for mark, person in zip(_SEAT_MARKS, people, strict=False):
        if mark in said:
            name = person.called
            said, shown = said.replace(mark, name), shown.replace(mark, escape(name))
    return said, SafeString(shown)


def _made_for_me(view: View, made_by: Sequence[str], number: int) -> bool:
    mine = view.history[number - 1].seat == view.seat
    return mine and bool(made_by) and made_by[number - 1] in (Move.By.TIMER, Move.By.COVER)


@lru_cache(maxsize=4096)
def _move_wording(
    language: str, turn: Turn, by: str, place: int | None, face_down: bool
) -> tuple[str, str]:
    return _wording(list(_move_lines(turn, by, place, face_down)))


def _wording(lines: list[Line]) -> tuple[str, str]:
    said = " ".join(
        text.format(name=_SEAT_MARKS[seat], **_filled(values, _said))
        for text, seat, values in lines
    )
    shown = " ".join(
        format_html(
            text, name=mark_safe(f"<bdi>{_SEAT_MARKS[seat]}</bdi>"), **_filled(values, _shown)
        )
        for text, seat, values in lines
    )
    return said, shown


def _deal_lines(view: View) -> Iterator[Line]:
    for seat, state in enumerate(view.seats):
        if state.sevens:
            yield _("{name} laid out {cards}."), seat, {"cards": state.sevens}
    opener = view.history[0].seat if view.history else view.turn
    yield (
        _("{name} got the first turn with {card}."),
        opener,
        {"card": [Card.parse(view.rules.opener)]},
    )


def _move_lines(turn: Turn, by: str, place: int | None, face_down: bool) -> Iterator[Line]:
    seat, move = turn.seat, turn.move
    if by == Move.By.TIMER:
        yield _("{name} ran out of time, so the computer moved."), seat, {}
    elif by == Move.By.COVER:
        yield _("{name} had gone away, so the computer moved."), seat, {}

    if move.is_pass:
        yield _("{name} passed."), seat, {}
    if move.joker_spot:
        spot: dict[str, Sequence[Card] | str] = {"card": [move.joker_spot]}
        yield _("{name} put the joker on {card}."), seat, spot
        if turn.answered_by is None:
            yield _("Nobody has it: the spot is dead, and the joker went back."), seat, {}
        else:
            yield _("{name} had to play {card} and took the joker."), turn.answered_by, spot
    if move.card and not turn.found_dead_spot:
        yield _("{name} played {card}."), seat, {"card": [move.card]}

    if turn.went_out and place:
        yield _("{name} went out: {place}."), seat, {"place": words.ordinal(place)}
    if turn.eliminated and place:
        yield _("One pass too many: eliminated, {place}."), seat, {"place": words.ordinal(place)}
        if turn.revealed:
            yield _("Laid face up: {cards}."), seat, {"cards": turn.revealed}
        elif face_down:
            yield _("The cards left the game unseen."), seat, {}


def _filled(
    values: dict[str, Sequence[Card] | str], cards: Callable[[Sequence[Card]], str]
) -> dict[str, str]:
    return {key: value if isinstance(value, str) else cards(value) for key, value in values.items()}


def _said(cards: Sequence[Card]) -> str:
    return words.listed(map(words.spoken, cards))


def _shown(cards: Sequence[Card]) -> SafeString:
    return mark_safe(" ".join(f'<b class="{c.suit.letter}">{c.label}</b>' for c in cards))
