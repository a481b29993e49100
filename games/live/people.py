"""A live table's seats, as one viewer sees them."""

from dataclasses import replace
from datetime import datetime

from django.utils import timezone

from games.board.fragments import cached
from games.board.seats import Person
from games.live.reactions import REACTIONS, SHOWN_FOR
from games.models import Move
from games.tables.snapshot import Sitter, Snapshot, labels_of
from games.words import aliases
from games.words.ranks import rank_name


def people_at(table: Snapshot, me: Sitter | None) -> list[Person]:
    with_strangers = table.with_strangers or not table.is_hosted
    seats = _people(table.seats, me, with_strangers, table.kind.has_company, table.rated)
    if any(seat.stands_in for seat in table.seats):
        seats = [replace(person, had_finished=_had_finished(table, person)) for person in seats]
    return [
        replace(person, reaction=_reaction(seat, timezone.now())) if seat.reacted_at else person
        for person, seat in zip(seats, table.seats, strict=True)
    ]


@cached(1024)
def _people(
    seats: tuple[Sitter, ...],
    me: Sitter | None,
    with_strangers: bool,
    has_company: bool,
    rated: bool,
) -> list[Person]:
    return [
        Person(
            name,
            seat.position,
            seat.level,
            is_you=seat == me,
            # Nobody has checked the pictures.
            avatar="" if with_strangers else seat.avatar,
            chosen_face=aliases.face_of(seat.name) or seat.face,
            seat_id=seat.id,
            is_host=seat.is_host,
            connected=seat.is_here if has_company and seat.is_person else None,
            stands_in=seat.stands_in,
            is_opener=seat.is_opener,
            companions=tuple(
                each.name for each in seats if each.keeper and each.keeper == seat.identity
            ),
            rank=rank_name(seat.rank) if has_company and not with_strangers else "",
            may_hint=seat.may_hint and seat.is_person and not rated,
        )
        for seat, name in zip(seats, labels_of(seats), strict=True)
    ]


def _had_finished(table: Snapshot, person: Person) -> bool:
    if (deal := table.deal) is None or not person.stands_in:
        return False
    is_done = deal.game.is_over or not deal.game.seats[person.position].cards
    return is_done and deal.makers(person.position)[-1:] != [Move.By.CPU]


def _reaction(seat: Sitter, now: datetime) -> tuple[str, str] | None:
    """A key for this one reaction, and its words."""
    if seat.reacted_at is None or abs(now - seat.reacted_at) > SHOWN_FOR:
        return None
    emoji, text = REACTIONS[seat.reaction]
    return f"{seat.id}-{seat.reacted_at.timestamp():.0f}", f"{emoji} {text}"
