"""A live table's seats, as one viewer sees them."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime

from django.utils import timezone

from games import words
from games.presenters.fragments import language
from games.presenters.seats import Person
from games.reactions import REACTIONS, SHOWN_FOR
from games.snapshot import Sitter, Snapshot


def people_at(table: Snapshot, me: Sitter | None) -> list[Person]:
    given = table.seats, me.id if me else 0, table.listed, table.with_friends
    key = language(), given
    seats = table.memo.get(key) or table.memo.setdefault(key, _people(*given))
    return [
        replace(person, reaction=_reaction(seat, timezone.now())) if seat.reacted_at else person
        for person, seat in zip(seats, table.seats, strict=True)
    ]


def _people(
    seats: tuple[Sitter, ...], my_id: int, listed: bool, with_friends: bool
) -> list[Person]:
    names = words.seat_names((seat.name, seat.level) for seat in seats)
    return [
        Person(
            name,
            seat.position,
            seat.level,
            is_you=seat.id == my_id,
            # Anyone may come to a listed table, and nobody has checked the pictures.
            avatar="" if listed else seat.avatar,
            seat_id=seat.id,
            is_host=seat.is_host,
            connected=seat.is_here if with_friends and seat.is_person else None,
            ready=seat.ready,
        )
        for seat, name in zip(seats, names, strict=True)
    ]


def _reaction(seat: Sitter, now: datetime) -> tuple[str, str] | None:
    """A key for this one reaction, and its words."""
    if seat.reacted_at is None or now > seat.reacted_at + SHOWN_FOR:
        return None
    emoji, text = REACTIONS[seat.reaction]
    return f"{seat.id}-{seat.reacted_at.timestamp():.0f}", f"{emoji} {text}"
