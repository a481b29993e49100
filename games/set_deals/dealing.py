"""Making a set deal, and sitting down to it."""

import secrets
from typing import Any

from accounts.models import Player
from games.models import Table
from games.models.set_deal import SetDeal
from games.tables import opening
from games.tables.matches import shuffled
from games.tables.policy import Policy
from rules_engine import Rules

PLAYERS, SEAT = 4, 0


def fresh(rules: Rules) -> dict[str, Any]:
    return {"hands": shuffled(rules, PLAYERS), "secret": secrets.token_hex(32)}


def sit_down(
    player: Player,
    name: str,
    deal: SetDeal,
    rules: Rules,
    level: str,
    origin: Policy,
    **columns: Any,
) -> str:
    """An attempt has no hints and no second go. With `kind` PRACTICE it has both."""
    kind = columns.pop("kind", Table.Kind.SOLO)
    is_practice = kind == Table.Kind.PRACTICE
    policy = Policy(origin.origin, origin.of, hints=is_practice, rematch=is_practice)
    seats = opening.against_cpus(player, name, level, PLAYERS)
    start = {"hands": deal.hands, "moves": [], "seed": deal.secret}
    return opening.open_table(kind, rules, seats, policy=policy, start=start, **columns)
