"""The players round the table."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from django.utils.safestring import SafeString

from accounts.names import initials
from games.presenters.fragments import fragment, joined, language, render, stencil
from games.presenters.fragments import gettext as _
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
    ready: bool = False
    reaction: tuple[str, str] | None = None
    stands_in: bool = False
    is_opener: bool = False

    @property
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
    speaking = language()
    actions = _last_actions(speaking, view.history[-view.players :])
    joker_holder = view.joker_holder if view.rules.joker != "none" else None
    return joined(
        _seat(
            speaking,
            people[seat],
            view.seats[seat],
            pass_dots(view.seats[seat], view),
            actions.get(seat, ""),
            live and seat == view.turn and not view.is_over,
            seat == joker_holder,
            replaying,
        )
        for seat in (*range(first, view.players), *range(first))
    )


@lru_cache(maxsize=4096)
def _seat(
    language: str,
    person: Person,
    state: SeatState,
    dots: SafeString,
    action: str,
    to_move: bool,
    has_joker: bool,
    replaying: bool,
) -> SafeString:
    reaction_id, reaction = person.reaction or ("", "")
    gaps = {
        "position": person.position,
        "badge": fragment("table/badge.html", avatar=person.avatar, letters=person.badge),
        "name": person.name,
        "level": person.level_name,
        "dots": dots,
        "action": _standing(state) or action,
        "reaction_id": reaction_id,
        "reaction": reaction,
    }
    return stencil(
        "table/seat.html",
        gaps,
        is_you=person.is_you,
        connected=person.connected,
        cards=state.cards,
        eliminated=state.eliminated,
        to_move=to_move,
        has_joker=has_joker,
        replaying=replaying,
    )


def pass_dots(state: SeatState, view: View) -> SafeString:
    """Dots for the passes left: of the game's allowance, or else of the limit in a row."""
    allowed, left = state.passes_allowed, state.passes_left
    if allowed is None and view.rules.passes_in_a_row:
        allowed = view.rules.passes_in_a_row - 1
        left = max(0, allowed - state.passes_in_a_row)
    if allowed is None or left is None:
        return SafeString()
    return _dots(language(), left, allowed - left)


@cache
def _dots(language: str, left: int, used: int) -> SafeString:
    return render("table/dots.html", {"left": left, "dots": "●" * left, "used": "○" * used})


def _standing(state: SeatState) -> str:
    if state.place is None:
        return ""
    place = {"place": ordinal(state.place)}
    if state.eliminated:
        return _("eliminated · %(place)s") % place
    return ordinal(state.place) if state.cards else _("out · %(place)s") % place


@lru_cache(maxsize=64)
def _last_actions(language: str, last_round: tuple[Turn, ...]) -> dict[int, str]:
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
