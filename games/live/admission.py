"""The one check of whether someone may watch, sit at or reopen a table.

Pages, actions and sockets all ask it, of seated people too.
"""

from collections.abc import Callable

from django.db import transaction
from django.utils.translation import gettext as _

from games.live import broadcast
from games.tables.policy import Policy
from games.tables.snapshot import Snapshot

# By the origin of the table. Each says why someone is kept out, or gives "".
rules: dict[str, Callable[[Snapshot, str | None], str]] = {}


def why_closed(table: Snapshot, identity: str | None) -> str:
    """Empty if it is open. It may read the database."""
    if not table.open_to(identity):
        return _(
            "This is someone else’s table. If it is yours, open it where you started the game."
        )
    if table.bars_out(identity):
        return _("The host has removed you from this table, and can let you back.")
    rule = rules.get(table.policy.origin)
    return rule(table, identity) if rule else ""


def topic_of(policy: Policy) -> str:
    return f"admission:{policy.origin}:{policy.of}"


def ask_again(origin: str, of: str) -> None:
    """Every socket at this group's tables does, once the transaction has committed."""
    transaction.on_commit(lambda: broadcast.announce_topic(topic_of(Policy(origin, of))))
