"""Making a set deal, and sitting down to it."""

import secrets
from typing import Any

from accounts.models import Player
from games import tables
from games.models import Game, Move, Progress
from games.models.set_deal import SetDeal
from games.tables import matches, opening
from games.tables.kinds import Kind
from games.tables.matches import shuffled
from rules_engine import Rules

PLAYERS, SEAT = 4, 0


def fresh(rules: Rules) -> dict[str, Any]:
    return {"hands": shuffled(rules, PLAYERS), "secret": secrets.token_hex(32)}


def sit_down(
    kind: type[Kind],
    player: Player,
    name: str,
    deal: SetDeal,
    rules: Rules,
    level: str,
    **columns: Any,
) -> str:
    seats = opening.against_cpus(player, name, level, PLAYERS)
    start = {"hands": deal.hands, "moves": [], "seed": deal.secret}
    return opening.open_table(kind, rules, seats, start=start, **columns)


def precedence(game: Game | None) -> tuple[bool, bool, int]:
    """Of two attempts at one deal the lesser stands: one that is over, or begun, or the earlier."""
    if game is None:
        return False, False, 0
    return (
        game.status == Progress.PLAYING,
        not game.moves.filter(by=Move.By.PERSON).exists(),
        game.pk,
    )


def give_up(game: Game) -> None:
    with tables.editing(game.match.table.key) as table:
        if table.is_playing:
            matches.abandon(table)
