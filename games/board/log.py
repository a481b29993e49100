"""The moves in words. Entry 0 is the deal, and entry n is move n."""

from collections.abc import Callable, Iterator, Sequence
from html import escape

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from games import words
from games.board.fragments import cached
from games.board.seats import Person
from games.models import Move
from rules_engine import Card, MoveKind, Turn, View

# A sentence of the log, the seat whose name goes in it, and the cards or text that go in it.
Line = tuple[str, int, dict[str, Sequence[Card] | str]]


def log_html(
    view: View, people: Sequence[Person], made_by: Sequence[str], start: int = 0
) -> SafeString:
    """The entries from `start` on, newest first."""
    items = []
    for number in range(len(view.history), start - 1, -1):
        said, shown = entry(view, people, made_by, number)
        mark = " data-for-you" if number and _made_for_me(view, made_by, number) else ""
        marks = f'data-say="{escape(said)}" data-moment="{moment(view, number)}"{mark}'
        items.append(f'<li id="entry-{number}" {marks}>{shown}</li>')
    return SafeString("".join(items))


def moment(view: View, number: int) -> str:
    """What `moments.js` shows for an entry: its kind, then each card as SEAT:CARD."""
    if not number:
        laid = (f"{seat}:{card}" for seat, state in enumerate(view.seats) for card in state.sevens)
        return " ".join(("deal", *laid))
    turn = view.history[number - 1]
    if spot := turn.move.joker_spot:
        holder = turn.seat if turn.answered_by is None else turn.answered_by
        bridged = (f"{turn.seat}:{card}" for card in turn.cards_down[1:])
        return " ".join((f"joker {turn.seat}:JK {holder}:{spot}", *bridged))
    if turn.move.is_pass and not turn.revealed:
        return f"pass {turn.seat}"
    if not turn.move.is_play and not turn.revealed:
        hands = (seat for seat in (turn.seat, turn.given_to) if seat is not None)
        return " ".join((turn.move.kind, *(f"{n}:{turn.move.card or 'back'}" for n in hands)))
    cards = (f"{turn.seat}:{card}" for card in turn.cards_down)
    return " ".join(("spill" if turn.revealed else "play", *cards))


def entry(
    view: View, people: Sequence[Person], made_by: Sequence[str], number: int
) -> tuple[str, SafeString]:
    """One entry as a screen reader should say it, and as it is shown."""
    if not number:
        return _worded(_deal_lines(view), dict(enumerate(person.called for person in people)))
    turn = view.history[number - 1]
    seats = turn.seat, turn.answered_by, turn.given_to
    names = tuple((n, people[n].called) for n in seats if n is not None)
    by = made_by[number - 1] if made_by else ""
    if by == Move.By.CPU and not people[turn.seat].level and turn.move.kind is not MoveKind.STOP:
        by = Move.By.COVER  # their stand-in's move, after they had left or been removed
    face_down = view.rules.eliminated_cards == "face_down"
    return _move_worded(turn, by, view.seats[turn.seat].place, face_down, names)


@cached(4096)
def _move_worded(
    turn: Turn, by: str, place: int | None, face_down: bool, names: tuple[tuple[int, str], ...]
) -> tuple[str, SafeString]:
    return _worded(_move_lines(turn, by, place, face_down), dict(names))


def _worded(lines: Iterator[Line], names: dict[int, str]) -> tuple[str, SafeString]:
    said, shown = [], []
    for text, seat, values in lines:
        said.append(text.format(name=names[seat], **_filled(values, _said)))
        name = format_html("<bdi>{}</bdi>", names[seat])
        shown.append(format_html(text, name=name, **_filled(values, _shown)))
    return " ".join(said), SafeString(" ".join(shown))


def _made_for_me(view: View, made_by: Sequence[str], number: int) -> bool:
    mine = view.history[number - 1].seat == view.seat
    return mine and bool(made_by) and made_by[number - 1] in (Move.By.TIMER, Move.By.COVER)


def _deal_lines(view: View) -> Iterator[Line]:
    for seat, state in enumerate(view.seats):
        if state.sevens:
            yield _("{name} laid out {cards}."), seat, {"cards": state.sevens}
    opener = view.history[0].seat if view.history else view.turn
    if card := view.rules.opening_card:
        yield _("{name} got the first turn with {card}."), opener, {"card": [card]}
    else:
        yield _("{name} got the first turn, on the dealer’s left."), opener, {}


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
    card: dict[str, Sequence[Card] | str] = {"card": [move.card]} if move.card else {}
    if move.kind is MoveKind.COVER:
        yield _("{name} covered {card}.") if card else _("{name} covered a card."), seat, card
    elif turn.given_to is not None:
        yield _("{name} gave a card."), seat, {}
        yield _("{name} got {card}.") if card else _("{name} took it."), turn.given_to, card
    elif move.kind is MoveKind.STOP:
        yield _("{name} made no extra play."), seat, {}
    elif turn.is_extra:
        yield _("{name} played again: {card}."), seat, card
    elif card and not turn.found_dead_spot:
        yield _("{name} played {card}."), seat, card

    if turn.went_out and place:
        yield _("{name} finished: {place}."), seat, {"place": words.ordinal(place)}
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
