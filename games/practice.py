"""Games outside the record: Try from here, and the lesson."""

from __future__ import annotations

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from games import lesson, matches, tables
from games.models import Seat, Table
from games.refusals import Refused
from games.replays import Replay
from rules_engine import Rules

STAND_IN = "hard"  # for the seats that people had; a CPU keeps its level


def why_not(replay: Replay, move: int, seat: int) -> str:
    """Empty if there is something to try."""
    position = replay.positions[move]
    if position.is_over:
        return _("The game is over. Step back to try it another way.")
    if not position.hands[seat]:
        return _("This seat has no cards left. Step back, or choose another seat.")
    return ""


@transaction.atomic
def start(player: Player, replay: Replay, move: int, seat: int, *, name: str, pace: str) -> str:
    """Seat one person at the position after `move` moves. Returns the table's key."""
    if objection := why_not(replay, move, seat):
        raise Refused(objection)
    game = replay.positions[move]
    row = Table.objects.create(
        kind=Table.Kind.PRACTICE,
        rules=game.rules.as_dict(),
        size=game.players,
        pace=pace,
        # A copy, since the replay may be deleted with its owner's account.
        start={
            "hands": game.dealt_as_text,
            "moves": [str(made) for made in game.moves],
            "replay": replay.key,
        },
    )
    Seat.objects.bulk_create(
        Seat(table=row, position=position, player=player, name=name, is_host=True)
        if position == seat
        else Seat(
            table=row,
            position=position,
            level=who.level or STAND_IN,
            name=replay.labels[position],
            named_after_id=who.player_id,
        )
        for position, who in enumerate(replay.participants)
    )
    with tables.editing(row.key) as table:
        matches.begin(table)
    return row.key


def origin(key: str) -> tuple[str, int]:
    """The replay key and the move that a practice table starts from."""
    start = Table.objects.values_list("start", flat=True).get(key=key)
    return start["replay"], len(start["moves"])


@transaction.atomic
def start_lesson(player: Player, name: str) -> str:
    """Someone has one unfinished lesson at most, which each press of Learn starts afresh."""
    Player.objects.select_for_update(no_key=True).filter(pk=player.pk).first()  # a double click
    lessons = Table.objects.filter(seats__player=player, kind=Table.Kind.LESSON)
    if begun := lessons.filter(status=Table.Status.PLAYING).last():
        with tables.editing(begun.key) as table:
            if table.deal and table.deal.made_by:
                matches.abandon(table)
                matches.begin(table)
        return begun.key
    row = Table.objects.create(
        kind=Table.Kind.LESSON,
        rules=Rules().as_dict(),
        size=len(lesson.HANDS),
        start={"hands": [hand.split() for hand in lesson.HANDS], "moves": []},
    )
    row.seats.create(position=0, player=player, name=name, is_host=True)
    Seat.objects.bulk_create(Seat(table=row, position=n, level="easy") for n in range(1, row.size))
    with tables.editing(row.key) as table:
        matches.begin(table)
    return row.key
