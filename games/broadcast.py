"""Brings "table X has changed" to every socket of that table, in every process.

This process's sockets are told directly. Other processes hear it through the channel layer, on
one channel each. Layers lose messages, so each process also compares revisions now and then.
"""

from __future__ import annotations

import asyncio
import logging
import secrets
from collections.abc import Callable
from typing import Any

from channels.layers import InMemoryChannelLayer, get_channel_layer
from django.db import Error as DatabaseError

from games import background, runner, tables
from games.models import Table
from games.snapshot import Snapshot

logger = logging.getLogger(__name__)

Listener = Callable[[Snapshot], None]

GROUP = "tables"
CATCH_UP_SECONDS = 2.0
LAYER_PATIENCE = 2.0

_THIS_PROCESS = secrets.token_hex(8)
_listeners: dict[str, set[Listener]] = {}  # by table key; touched only on the loop
_told: dict[str, int] = {}  # the last revision that each table's listeners were given
_layer_is_down = False


def listen(key: str, listener: Listener) -> None:
    _listeners.setdefault(key, set()).add(listener)


def stop_listening(key: str, listener: Listener) -> None:
    _listeners.get(key, set()).discard(listener)
    if not _listeners.get(key):
        _listeners.pop(key, None)
        _told.pop(key, None)


def listeners() -> int:
    return sum(map(len, list(_listeners.values())))


def is_watched(key: str) -> bool:
    """Whether this process has a socket at the table."""
    return key in _listeners


def table_changed(table: Snapshot, **kwargs: object) -> None:
    """From any thread, after the commit. No failure here can undo a move."""
    background.soon(_announce, table)


def is_shared() -> bool:
    """Whether other processes may be serving the same tables."""
    return not isinstance(_layer(), InMemoryChannelLayer)


async def hear_other_processes() -> None:
    layer = _layer()
    while True:
        try:
            channel = await layer.new_channel()
            await layer.group_add(GROUP, channel)
            while True:
                message = await layer.receive(channel)
                if message["from"] != _THIS_PROCESS and message["key"] in _listeners:
                    background.spawn(_refresh(message["key"]))
        except Exception as error:
            _note_layer_failure(error)
            await asyncio.sleep(CATCH_UP_SECONDS)


async def keep_catching_up() -> None:
    while True:
        await asyncio.sleep(CATCH_UP_SECONDS)
        try:
            for key in await background.database(tables.out_of_date, list(_listeners)):
                await _refresh(key)
        except DatabaseError as error:
            logger.warning("Could not check for missed changes: %s", error)
        # A request may have loaded a missed change, so that it no longer counts as out of date.
        for key in list(_listeners):
            if (table := tables.remembered(key)) and table.revision > _told.get(key, -1):
                _pass_on(table)


async def check_layer() -> None:
    """Send a message there and back. Raises if it does not arrive."""
    layer = _layer()
    async with asyncio.timeout(LAYER_PATIENCE):
        channel = await layer.new_channel()
        receiving = asyncio.ensure_future(_receive_for_ever(channel, arrived := asyncio.Event()))
        try:
            while not arrived.is_set():  # a subscription takes a moment to come into force
                await layer.send(channel, {"type": "ping"})
                await asyncio.sleep(0.02)
        finally:
            receiving.cancel()  # which is how the pub/sub layer learns to drop a channel


async def _receive_for_ever(channel: str, arrived: asyncio.Event) -> None:
    while await _layer().receive(channel):
        arrived.set()


def _announce(table: Snapshot) -> None:
    _tell_listeners(table)
    if is_shared():
        background.spawn(_tell_other_processes(table))


def _tell_listeners(table: Snapshot) -> None:
    for listener in _listeners.get(table.key, ()):
        _told[table.key] = table.revision
        listener(table)


async def _tell_other_processes(table: Snapshot) -> None:
    global _layer_is_down
    message = {"type": "changed", "key": table.key}
    try:
        async with asyncio.timeout(LAYER_PATIENCE):
            await _layer().group_send(GROUP, message | {"from": _THIS_PROCESS})
    except Exception as error:
        _note_layer_failure(error)
    else:
        _layer_is_down = False


async def _refresh(key: str) -> None:
    try:
        table = await background.database(tables.reload, key)
    except (Table.DoesNotExist, DatabaseError):
        return  # the page's own polling finds out which
    _pass_on(table)


def _pass_on(table: Snapshot) -> None:
    """A change that another process made, and whose duties it therefore has in hand."""
    _tell_listeners(table)
    runner.attend(table, standby=True)


def _note_layer_failure(error: Exception) -> None:
    global _layer_is_down
    if not _layer_is_down:
        logger.warning("The channel layer failed, so other servers will lag: %r", error)
    _layer_is_down = True


def _layer() -> Any:
    return get_channel_layer()
