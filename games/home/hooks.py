"""What the home page adds to a table: the offer of the next level."""

from games.home import levels
from games.live import panels
from games.models import Table
from games.tables.snapshot import Snapshot


def may_have_earned_it(table: Snapshot, identity: str | None) -> object:
    """The record is not at hand while a table is drawn, so the panel asks for the offer."""
    alone = table.kind == Table.Kind.SOLO and table.day is None
    if not (alone and table.status == Table.Status.FINISHED and table.deal):
        return False
    return table.deal.game.places[0] == 1 and levels.above(table.seats[-1].level)


panels.add("home", "result_note", may_have_earned_it)
