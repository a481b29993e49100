"""A game against the computer."""

from typing import Any

from accounts.models import Player
from games.tables import opening
from games.tables.kinds import Kind
from rules_engine import Rules


class Solo(Kind):
    name = "solo"


def start(
    player: Player,
    rules: Rules,
    *,
    players: int = 4,
    level: str = "normal",
    name: str = "",
    rated: bool = False,
    **columns: Any,
) -> str:
    seats = opening.against_cpus(player, name, level, players)
    return opening.open_table(Solo, rules, seats, rated=rated and bool(player.user_id), **columns)
