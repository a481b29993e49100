"""The players round the table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from accounts.names import initials
from games.board.fragments import cached, fragment, joined
from games.words import LEVEL_NAMES, ordinal
from rules_engine import SeatState, Turn, View


@dataclass(frozen=True)
class Person:
    """How a seat is shown."""

    name: str
    position: int
    level: str = ""
    is_you: bool = False
    avatar: str = ""
    # The rest is for live tables.
    seat_id: int = 0
    is_host: bool = False
    connected: bool | None = None  # None where it does not matter
    reaction: tuple[str, str] | None = None
    stands_in: bool = False
    is_opener: bool = False

    def __hash__(self) -> int:
        return hash((self.name, self.position, self.is_you))  # enough, and much quicker than all

    @cached_property
    def called(self) -> str:
        return _("You") if self.is_you else self.name

    @property
    def level_name(self) -> str:
        return "CPU" if self.stands_in else str(LEVEL_NAMES.get(self.level, ""))

    @cached_property
    def badge(self) -> str:
        """What stands in for a picture."""
        number = self.name.removeprefix("CPU")
        return number if self.level and number.isdigit() else initials(self.name)


def seats_html(
    view: View, people: Sequence[Person], *, live: bool = True, replaying: bool = False
) -> SafeString:
    """In turn order, starting from the viewer."""
    first = view.seat or 0
    actions = _last_actions(view.history[-view.players :])
    joker_holder = view.joker_holder if view.rules.joker != "none" else None
    return joined(
        _seat(
            people[seat],
            view.seats[seat],
            view.rules.passes_in_a_row,
            actions.get(seat, ""),
            live and seat == view.turn and not view.is_over,
            seat == joker_holder,
            replaying,
        )
        for seat in (*range(first, view.players), *range(first))
    )


@cached(2048)
def _seat(
    person: Person,
    state: SeatState,
    in_a_row: int | None,
    action: str,
    to_move: bool,
    joker: bool,
    replaying: bool,
) -> SafeString:
    """A seat is seldom the same twice, but each of its three lines often is."""
    if person.connected is False:
        action = _("away")
    elif to_move:
        action = _("to move") if replaying else _("your turn") if person.is_you else _("thinking…")
    else:
        action = _standing(state) or action
    return format_html(
        '<li class="seat p{}{}"{}>{} {} <em>{}</em></li>',
        person.position,
        " eliminated" if state.eliminated else "",
        SafeString(' aria-current="true"' if to_move else ""),
        fragment("board/seat_name.html", person=person),
        fragment(
            "board/seat_cards.html", cards=state.cards, joker=joker, dots=pass_dots(state, in_a_row)
        ),
        action,
    )


def pass_dots(state: SeatState, in_a_row: int | None) -> SafeString:
    """Dots for the passes left: of the game's allowance, or else of the limit in a row."""
    allowed, left = state.passes_allowed, state.passes_left
    if allowed is None and in_a_row:
        allowed = in_a_row - 1
        left = max(0, allowed - state.passes_in_a_row)
    if allowed is None or left is None:
        return SafeString()
    return fragment("board/dots.html", left=left, dots="●" * left, used="○" * (allowed - left))


def _standing(state: SeatState) -> str:
    if state.place is None:
        return ""
    place = {"place": ordinal(state.place)}
    if state.eliminated:
        return _("eliminated · %(place)s") % place
    return ordinal(state.place) if state.cards else _("out · %(place)s") % place


@cached(64)
def _last_actions(last_round: tuple[Turn, ...]) -> dict[int, str]:
    actions = {}
    for turn in last_round:
        move = turn.move
        if move.joker_spot:
            actions[turn.seat] = _("joker on %(card)s") % {"card": move.joker_spot.label}
        elif move.card:
            actions[turn.seat] = _("played %(card)s") % {"card": move.card.label}
        else:
            actions[turn.seat] = _("passed")
        if move.joker_spot and turn.answered_by is not None:
            actions[turn.answered_by] = _("gave up %(card)s") % {"card": move.joker_spot.label}
    return actions
