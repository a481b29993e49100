"""Who may look at a table, by its page or by its socket."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from games.tables.snapshot import Snapshot

# Each says why someone without a seat may not look at a table of friends, or gives "".
gates: list[Callable[[Snapshot, str | None], str]] = []


def why_closed(table: Snapshot, identity: str | None) -> str:
    """Empty if it is open. It may read the database."""
    if not table.open_to(identity):
        return _(
            "This is someone else’s table. If it is yours, open it where you started the game."
        )
    if table.seat_of(identity):
        return ""
    return next(filter(None, (gate(table, identity) for gate in gates)), "")
