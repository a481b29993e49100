"""Tells a table's sockets that it has changed. They never learn how from here."""

from __future__ import annotations

from typing import Any

from channels.layers import get_channel_layer

from games import background
from games.snapshot import Snapshot


def group(key: str) -> str:
    return f"table.{key}"


def table_changed(table: Snapshot, **kwargs: object) -> None:
    send(table.key, {"type": "table.changed", "revision": table.revision})


def send(key: str, message: dict[str, Any]) -> None:
    """From any thread. A failure is logged, and pages catch up by polling."""
    layer = get_channel_layer()
    assert layer
    background.soon(lambda: background.spawn(layer.group_send(group(key), message)))
