"""The one way to open a table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.db import transaction

from accounts.models import Player
from accounts.preferences import Pace
from games import tables
from games.models import Seat, Table
from games.tables import matches
from games.tables.policy import Policy
from games.words import aliases, label_for
from rules_engine import Rules


@transaction.atomic
def open_table(
    kind: str,
    rules: Rules,
    seats: Sequence[Seat],
    *,
    wait: bool = False,
    hosted: bool = True,
    policy: Policy | None = None,
    **columns: Any,
) -> str:
    """Seat these in order and deal, unless they are to `wait`. Returns the table's key.

    The first person hosts, if anyone does.
    `start={"hands": …, "moves": …}` fixes the deal of every game here.
    """
    policy = policy or Policy(str(kind), hosted=hosted, strangers=not hosted, hurries=not hosted)
    if policy.strangers or columns.get("listed"):
        policy, columns["rules_name"] = replace(policy, strangers=True), ""
    columns = {"size": len(seats), "policy": policy.as_dict()} | columns
    row = Table.objects.create(kind=kind, rules=rules.as_dict(), **columns)
    next(seat for seat in seats if not seat.level).is_host = policy.hosted
    for position, seat in enumerate(seats):
        seat.table, seat.position = row, position
        if policy.strangers and seat.player:
            seat.name = aliases.new(seat.player.face, (other.name for other in seats[:position]))
        elif seat.name and kind == Table.Kind.FRIENDS:
            seat.name = label_for(seat.name, (other.name for other in seats[:position]))
    Seat.objects.bulk_create(seats)
    if not wait:
        with tables.editing(row.key) as table:
            matches.begin(table)
    return row.key


def against_cpus(player: Player, name: str, level: str, players: int) -> list[Seat]:
    return [Seat(player=player, name=name), *(Seat(level=level) for _ in range(1, players))]


def start_solo(
    player: Player,
    rules: Rules,
    *,
    players: int = 4,
    level: str = "normal",
    length: int = 1,
    pace: str = Pace.NORMAL,
    name: str = "",
    rated: bool = False,
    rules_name: str = "",
) -> str:
    seats, rated = against_cpus(player, name, level, players), rated and bool(player.user_id)
    choices: dict[str, Any] = {"length": length, "pace": pace, "rated": rated}
    return open_table(Table.Kind.SOLO, rules, seats, rules_name=rules_name, **choices)


def one_at_a_time(player: Player) -> None:
    """Until this transaction ends, the player's double click or other tab waits its turn."""
    Player.objects.select_for_update(no_key=True).filter(pk=player.pk).first()
