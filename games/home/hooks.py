"""The home page's live part, and what it adds to a result: a suggestion for the next game."""

from games.home import company
from games.live import pages, panels
from games.models import Table
from games.tables.snapshot import Snapshot


def played_alone(table: Snapshot, identity: str | None) -> object:
    """The record is not at hand while a table is drawn, so the panel asks for its content."""
    return table.policy.origin == Table.Kind.SOLO


pages.kinds["home"] = pages.Page(company.draw)
panels.add("home", "result_note", played_alone)
