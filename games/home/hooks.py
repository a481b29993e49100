"""What the home page adds to a result: a suggestion for the next game."""

from games.live import panels
from games.models import Table
from games.tables.snapshot import Snapshot


def played_alone(table: Snapshot, identity: str | None) -> object:
    """The record is not at hand while a table is drawn, so the panel asks for its content."""
    return table.kind == Table.Kind.SOLO and table.day is None


panels.add("home", "result_note", played_alone)
