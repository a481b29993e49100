"""The one way to open a table."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction

from accounts.models import Player
from games import tables
from games.models import Seat, Table
from games.tables import matches
from games.tables.kinds import Kind
from games.words import aliases, unnumbered
from rules_engine import Rules


@transaction.atomic
def open_table(
    kind: type[Kind], rules: Rules, seats: Sequence[Seat], *, wait: bool = False, **columns: Any
) -> str:
    """Seat these in order and deal, unless they are to `wait`. Returns the table's key.

    The first person hosts, if anyone does.
    `start={"hands": …, "moves": …}` fixes the deal of every game here.
    """
    if columns.get("listed"):
        columns |= {"aliased": True, "rules_name": ""}
    row = Table.objects.create(
        kind=kind.name, rules=rules.as_dict(), **{"size": len(seats)} | columns
    )
    next(seat for seat in seats if not seat.level).is_host = kind.has_host
    for position, seat in enumerate(seats):
        seat.table, seat.position = row, position
        if seat.player and (row.aliased or kind.among_strangers):
            seat.name = aliases.new(seat.player.face, (other.name for other in seats[:position]))
        elif seat.player and seat.player.name_is_held and unnumbered(seat.name) != seat.player.name:
            seat.name = seat.player.name
    Seat.objects.bulk_create(seats)
    if not wait:
        with tables.editing(row.key) as table:
            matches.begin(table)
    return row.key


def against_cpus(player: Player, name: str, level: str, players: int) -> list[Seat]:
    return [Seat(player=player, name=name), *(Seat(level=level) for _ in range(1, players))]


def one_at_a_time(player: Player) -> None:
    """Until this transaction ends, the player's double click or other tab waits its turn."""
    Player.objects.select_for_update(no_key=True).filter(pk=player.pk).first()
