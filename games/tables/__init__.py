"""Reading a table, and the lock that every writer takes.

Every write raises the table's revision, so a snapshot of the stored revision is the truth and
can be kept in memory, in any number of processes.
"""

import threading
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.db.models import F

from games.models import Table
from games.tables import events
from games.tables.loading import load
from games.tables.refusals import NotPossible
from games.tables.snapshot import Snapshot

MOST_LIVE, MOST_ENDED = 2000, 50
# Finished games have a small cache of their own, so that they cannot push out live ones.
_live, _ended = OrderedDict[str, Snapshot](), OrderedDict[str, Snapshot]()
_held: dict[str, Snapshot | None] = {}  # those with a socket here, however many
_lock = threading.Lock()


def remembered(key: str) -> Snapshot | None:
    """The newest snapshot that this process has seen, which may be out of date."""
    return _held.get(key) or _live.get(key) or _ended.get(key)


def hold(key: str) -> None:
    """Keep this table's newest snapshot in memory until it is released."""
    with _lock:
        _held[key] = remembered(key)


def is_held(key: str) -> bool:
    """Whether this process has a socket at the table."""
    return key in _held


def release(key: str) -> None:
    with _lock:
        _held.pop(key, None)


def current(key: str) -> Snapshot:
    """The table as committed. Raises Table.DoesNotExist."""
    table = remembered(key)
    return table if table and table.revision == _stored_revision(key) else reload(key)


def reload(key: str) -> Snapshot:
    table = _load(key)
    # A load takes several queries, and is whole only if nothing was written in between.
    while table.revision != _stored_revision(key):
        table = _load(key)
    if not transaction.get_connection().in_atomic_block:
        remember(table)
    return table


def out_of_date(keys: list[str]) -> list[str]:
    """Those of these tables that have changed without this process hearing of it."""
    stored = Table.objects.filter(key__in=keys).values_list("key", "revision")
    return [key for key, revision in stored if revision > getattr(remembered(key), "revision", -1)]


def claim(key: str) -> Snapshot:
    """Lock the table until this transaction ends, raise its revision, and return it."""
    table, row = remembered(key), Table.objects.filter(key=key)
    if table and row.filter(revision=table.revision).update(revision=table.revision + 1):
        return replace(table, revision=table.revision + 1)
    row.update(revision=F("revision") + 1)
    return _load(key)


def claim_unchanged(seen: Snapshot) -> Snapshot:
    """For the server's own decisions, which hold only for the table that they were made on."""
    table = claim(seen.key)
    if table.revision != seen.revision + 1:
        raise NotPossible("the table has moved on")
    return table


def update(table: Snapshot, **fields: Any) -> None:
    """Set fields of a claimed table."""
    Table.objects.filter(pk=table.id).update(**fields)


def publish(table: Snapshot, *, moved: bool = False) -> None:
    """Tell sockets and the runner, once the transaction has committed."""

    def announce() -> None:
        remember(table)
        events.changed.send_robust(Table, table=table, moved=moved)

    transaction.on_commit(announce)


@contextmanager
def editing(key: str, seen: Snapshot | None = None) -> Iterator[Snapshot]:
    """A transaction for any change other than a move. An exception undoes all of it."""
    with transaction.atomic():
        before = claim_unchanged(seen) if seen else claim(key)
        yield before
        publish_edit(before)


def publish_edit(before: Snapshot, after: Snapshot | None = None) -> None:
    """End an edit of a claimed table. A caller that knows the outcome saves reading it back."""
    after = after or _load(before.key)
    # While a game goes on, only a move makes another move stale.
    if not (before.is_playing and after.is_playing):
        after = replace(after, version=after.version + 1)
        update(after, version=after.version)
    publish(after)


def _stored_revision(key: str) -> int:
    return Table.objects.values_list("revision", flat=True).get(key=key)


def remember(table: Snapshot) -> None:
    """Keep a committed snapshot, unless a newer one is known."""
    with _lock:
        known = remembered(table.key)
        if known and known.revision > table.revision:
            return
        if table.key in _held:
            _held[table.key] = table
        ended = table.status in (Table.Status.FINISHED, Table.Status.ABANDONED)
        recent, other = (_ended, _live) if ended else (_live, _ended)
        recent[table.key] = table
        recent.move_to_end(table.key)
        other.pop(table.key, None)
        if len(recent) > (MOST_ENDED if ended else MOST_LIVE):
            recent.popitem(last=False)


def _load(key: str) -> Snapshot:
    return load(key, remembered(key))
