"""Does each table's duties when they are due: CPU turns, timers, cover for the absent.

It keeps nothing that the database does not, so any request or socket can set it going again.
"""

import asyncio
import logging
import random
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import NamedTuple, TypeVar

from django import db
from django.utils import timezone

from games import tables
from games.capacity import background
from games.live import answers
from games.live.duties import Duty, MoveDuty, next_duty
from games.models import Table
from games.tables import play
from games.tables.refusals import NotPossible
from games.tables.snapshot import Snapshot
from rules_engine import Move, View
from rules_engine.ai import choose_move, thinks_long

T = TypeVar("T")

logger = logging.getLogger(__name__)

RETRY_SECONDS = 1.0
STANDBY = timedelta(seconds=2)


class _Pending(NamedTuple):
    revision: int
    task: asyncio.Task[None]


_pending: dict[str, _Pending] = {}  # by table key; touched only on the loop


def attend(table: Snapshot, *, standby: bool = False) -> None:
    """See that the table's next duty gets done. Cheap, and safe from any thread.

    With `standby`, another process has it in hand, and this one steps in only if that one is late.
    """
    background.soon(schedule, table, standby)


def decide(view: View, level: str, secret: str = "") -> Move:
    """The level's move; if its thinking fails, a legal one, so that the table goes on.

    With a `secret`, the same moves so far always get the same answer.
    """
    seed = " ".join([secret, *(str(turn.move) for turn in view.history)]) if secret else None
    try:
        move = choose_move(view, level, random.Random(seed))
        if move not in view.legal_moves():
            raise ValueError(f"{move} is not legal")
    except Exception:
        logger.exception("The %s CPU could not choose a move", level)
        return view.legal_moves()[0]
    return move


def schedule(table: Snapshot, standby: bool = False) -> None:
    """`attend`, for code that is on the loop already."""
    if pending := _pending.get(table.key):
        if pending.revision >= table.revision:
            return
        _pending.pop(table.key).task.cancel()
    if duty := next_duty(table):
        task = background.spawn(_carry_out(table, duty, standby))
        _pending[table.key] = _Pending(table.revision, task)
        task.add_done_callback(lambda _: _forget(table.key, task))


def _forget(key: str, task: asyncio.Task[None]) -> None:
    if key in _pending and _pending[key].task is task:
        del _pending[key]


async def _carry_out(table: Snapshot, duty: Duty, standby: bool = False) -> None:
    # Use the monotonic clock, since the wall clock can be set back.
    due = time.monotonic() + (duty.due - timezone.now()).total_seconds()
    if standby:
        await asyncio.sleep(due + STANDBY.total_seconds() - time.monotonic())
    change: Callable[[Snapshot], object]
    if isinstance(duty, MoveDuty):
        # Think first and wait out the rest, so that a forced pass takes as long as a chosen one.
        move = table.kind.cpu_move(table) or await _choose(table, duty.level)
        change = partial(play.computer_moves, move=move, by=duty.by)
    else:
        change = duty.change
    await asyncio.sleep(due - time.monotonic())
    await _insist(table, _write, table, change, move=True)


async def _choose(table: Snapshot, level: str) -> Move:
    assert table.deal
    view = table.deal.game.view(table.deal.game.turn)
    asked = view, level, table.cpu_seed
    # People play a set deal alone, and days apart.
    is_kept = table.cpu_seed and not table.kind.has_company and len(view.legal_moves()) > 1
    if is_kept and (given := await _insist(table, answers.given, *asked)):
        return given
    # Only Hard searches. The other levels need no thread, and must not queue behind it.
    move = await background.think(decide, *asked) if thinks_long(level) else decide(*asked)
    return await _insist(table, answers.settle, *asked, move, move=True) if is_kept else move


async def _insist(table: Snapshot, work: Callable[..., T], *args: object, move: bool = False) -> T:
    while True:
        try:
            return await background.database(work, *args, move=move)
        except db.Error as error:
            logger.warning("The database failed table %s, which will retry: %s", table.id, error)
            await asyncio.sleep(RETRY_SECONDS)


def _write(table: Snapshot, change: Callable[[Snapshot], object]) -> None:
    with suppress(Table.DoesNotExist):  # deleted with its owner's account
        try:
            change(table)
        except NotPossible:
            attend(tables.current(table.key))
