"""Giving up a seat. Runs inside `tables.editing`."""

from __future__ import annotations

from games import matches
from games.snapshot import Sitter, Snapshot


def vacate(table: Snapshot, seat: Sitter) -> None:
    if table.in_match:
        matches.abandon(table)
