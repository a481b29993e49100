"""A live table's seats, as one viewer sees them."""

from __future__ import annotations

from datetime import datetime

from django.utils import timezone

from games import words
from games.presenters.seats import Person
from games.reactions import REACTIONS, SHOWN_FOR
from games.snapshot import Sitter, Snapshot


def people_at(table: Snapshot, me: Sitter | None) -> list[Person]:
    names = words.seat_names((seat.name, seat.level) for seat in table.seats)
    now = timezone.now()
    return [
        Person(
            name,
            seat.position,
            seat.level,
            is_you=seat is me,
            # Anyone may come to a listed table, and nobody has checked the pictures.
            avatar="" if table.listed else seat.avatar,
            seat_id=seat.id,
            is_host=seat.is_host,
            connected=seat.is_here if table.with_friends and seat.is_person else None,
            ready=seat.ready,
            reaction=_reaction(seat, now),
        )
        for seat, name in zip(table.seats, names, strict=True)
    ]


def _reaction(seat: Sitter, now: datetime) -> tuple[str, str] | None:
    """A key for this one reaction, and its words."""
    if seat.reacted_at is None or now > seat.reacted_at + SHOWN_FOR:
        return None
    emoji, text = REACTIONS[seat.reaction]
    return f"{seat.id}-{seat.reacted_at.timestamp():.0f}", f"{emoji} {text}"
