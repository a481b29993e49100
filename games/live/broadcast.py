"""Brings "table X has changed" to every socket of that table, in every process.

This process's sockets are told directly. Other processes hear it through the channel layer, where
each joins the group of every table that it has a socket for. Layers lose messages, so each process
also compares revisions now and then. News for other pages is only a topic's name, and is rare
enough to go to every process.
"""

import asyncio
import logging
import secrets
from collections.abc import Callable
from datetime import datetime
from typing import Any

from channels.layers import InMemoryChannelLayer, get_channel_layer
from django import db
from django.dispatch import Signal, receiver

from games import tables
from games.capacity import background
from games.live import runner
from games.models import Table
from games.tables import events, play
from games.tables.snapshot import Snapshot

logger = logging.getLogger(__name__)

Listener = Callable[[Snapshot], None]

CATCH_UP_SECONDS = 2.0
LAYER_PATIENCE = 2.0

_THIS_PROCESS = secrets.token_hex(8)
_listeners: dict[str, set[Listener]] = {}  # by table key; touched only on the loop
_told: dict[str, int] = {}  # the last revision that each table's listeners were given
_channel = ""  # this process's, once it is listening
_joined: set[str] = set()  # the keys of the tables whose groups that channel is in
_joining = asyncio.Lock()
_TOPICS = "topics"  # the group that every process is in

topic_changed = Signal()  # with `topic`, a name; in every process, on any thread


def listen(key: str, listener: Listener) -> None:
    _listeners.setdefault(key, set()).add(listener)
    tables.hold(key)
    if _channel and key not in _joined and len(_listeners[key]) == 1:
        background.spawn(_follow(key))


def stop_listening(key: str, listener: Listener) -> None:
    _listeners.get(key, set()).discard(listener)
    if not _listeners.get(key):
        _listeners.pop(key, None)
        _told.pop(key, None)
        tables.release(key)


def announce_topic(topic: str) -> None:
    """From any thread, after the commit. This process has heard by the time it returns."""
    topic_changed.send_robust(None, topic=topic)
    if is_shared():
        background.soon(lambda: background.spawn(_send(_TOPICS, {"topic": topic})))


def listeners() -> int:
    return sum(map(len, list(_listeners.values())))


@receiver(events.changed)
def table_changed(table: Snapshot, moved: bool, **kwargs: object) -> None:
    """From any thread, after the commit. No failure here can undo a move."""
    background.soon(_announce, table, moved)


def is_shared() -> bool:
    """Whether other processes may be serving the same tables."""
    return not isinstance(_layer(), InMemoryChannelLayer)


async def hear_other_processes() -> None:
    global _channel
    layer = _layer()
    while True:
        try:
            _channel = await layer.new_channel()
            _joined.clear()
            await layer.group_add(_TOPICS, _channel)
            while True:
                message = await layer.receive(_channel)
                if message["from"] == _THIS_PROCESS:
                    continue
                if "topic" in message:
                    topic_changed.send_robust(None, topic=message["topic"])
                elif message["key"] in _listeners:
                    _hear(message)
        except Exception as error:
            _note_layer_failure(error)
            await asyncio.sleep(CATCH_UP_SECONDS)


async def keep_catching_up() -> None:
    while True:
        await asyncio.sleep(CATCH_UP_SECONDS)
        if not _joining.locked():
            background.spawn(_follow(*_joined.symmetric_difference(_listeners)))
        await _catch_up(list(_listeners))


async def _catch_up(keys: list[str]) -> None:
    try:
        for key in await background.database(tables.out_of_date, keys):
            await _refresh(key)
    except db.Error as error:
        logger.warning("Could not check for missed changes: %s", error)
    # A request may have loaded a missed change, so that it no longer counts as out of date.
    for key in _listeners.keys() & keys:
        if (table := tables.remembered(key)) and table.revision > _told.get(key, -1):
            _pass_on(table)


async def _follow(*keys: str) -> None:
    """Join the groups of those of these tables that have sockets here, and leave the others'."""
    try:
        async with _joining, asyncio.timeout(LAYER_PATIENCE):
            for key in keys if _channel else ():
                if key in _listeners:
                    await _layer().group_add(_group(key), _channel)
                    _joined.add(key)
                else:
                    await _layer().group_discard(_group(key), _channel)
                    _joined.discard(key)
    except Exception as error:
        _note_layer_failure(error)
    await _catch_up(list(keys))  # with whatever happened before the joining


def _hear(message: dict[str, Any]) -> None:
    """The next move at a known table needs no reading at all."""
    known = tables.remembered(message["key"])
    if known and "move" in message and message["revision"] == known.revision + 1:
        text, by, at = message["move"]
        tables.remember(table := play.after(known, text, by, datetime.fromisoformat(at)))
        _pass_on(table)
    else:
        background.spawn(_refresh(message["key"]))


async def check_layer() -> None:
    """Send a message there and back. Raises if it does not arrive."""
    layer, arrived = _layer(), asyncio.Event()

    async def receive_for_ever() -> None:
        while await layer.receive(channel):
            arrived.set()

    async with asyncio.timeout(LAYER_PATIENCE):
        channel = await layer.new_channel()
        receiving = asyncio.ensure_future(receive_for_ever())
        try:
            while not arrived.is_set():  # a subscription takes a moment to come into force
                await layer.send(channel, {"type": "ping"})
                await asyncio.sleep(0.02)
        finally:
            receiving.cancel()  # which is how the pub/sub layer learns to drop a channel


def _announce(table: Snapshot, moved: bool) -> None:
    _tell_listeners(table)
    runner.schedule(table)
    if is_shared():
        background.spawn(_tell_other_processes(table, moved))


def _tell_listeners(table: Snapshot) -> None:
    for listener in _listeners.get(table.key, ()):
        _told[table.key] = table.revision
        listener(table)


async def _tell_other_processes(table: Snapshot, moved: bool) -> None:
    message = {"key": table.key, "revision": table.revision}
    if moved and (deal := table.deal):
        move = deal.game.history[-1].move
        message["move"] = [str(move), str(deal.made_by[-1]), table.turn_started_at.isoformat()]
    await _send(_group(table.key), message)


async def _send(group: str, message: dict[str, Any]) -> None:
    try:
        async with asyncio.timeout(LAYER_PATIENCE):
            await _layer().group_send(group, message | {"type": "changed", "from": _THIS_PROCESS})
    except Exception as error:
        _note_layer_failure(error)


async def _refresh(key: str) -> None:
    try:
        table = await background.database(tables.reload, key)
    except (Table.DoesNotExist, db.Error):
        return  # the page's own polling finds out which
    _pass_on(table)


def _pass_on(table: Snapshot) -> None:
    """Another process made this change, so it is doing the table's next duty too."""
    _tell_listeners(table)
    runner.schedule(table, standby=True)
    events.changed_elsewhere.send_robust(Table, table=table)


def _note_layer_failure(error: Exception) -> None:
    logger.warning("The channel layer failed, so other servers will lag: %r", error)


def _group(key: str) -> str:
    return f"table.{key}"


def _layer() -> Any:
    return get_channel_layer()
