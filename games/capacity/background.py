"""The server's event loop, and the bounded pools that keep slow work off it."""

import asyncio
import contextvars
import logging
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import close_old_connections, connection
from loky import cpu_count

T = TypeVar("T")

logger = logging.getLogger(__name__)

# SQLite has one writer at a time, and a queue is fairer and cheaper than its retries.
# It seldom keeps a reader waiting, so more of those would only take the interpreter from moves.
WRITERS, READERS = (1, 2) if connection.vendor == "sqlite" else (4, 4)

_moves_pool = ThreadPoolExecutor(WRITERS, "cpu-moves")
_database_pool = ThreadPoolExecutor(READERS, "database")
# Hard's search fills a core for each thread, so one core is left for everything else.
_thinking_pool = ThreadPoolExecutor(max(1, min(4, cpu_count() - 1)), "thinking")
_loop: asyncio.AbstractEventLoop | None = None
_tasks: set[asyncio.Task[None]] = set()  # the loop holds only weak references


def attach() -> None:
    global _loop
    _loop = asyncio.get_running_loop()


def soon(callback: Callable[..., object], *args: object) -> None:
    """Call on the loop, from any thread. Outside a server there is nobody to call for."""
    if _loop is not None and not _loop.is_closed():
        _loop.call_soon_threadsafe(callback, *args, context=contextvars.Context())


def spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """Start a task in a fresh context, so that it outlives the request that asked for it."""
    task = asyncio.get_running_loop().create_task(work, context=contextvars.Context())
    _tasks.add(task)
    task.add_done_callback(_finished)
    return task


def wait_for(work: Coroutine[Any, Any, T]) -> T:
    """Run on the loop and wait for the answer. From any other thread."""
    if _loop is None or _loop.is_closed():
        return asyncio.run(work)
    return asyncio.run_coroutine_threadsafe(work, _loop).result()


async def database(function: Callable[..., T], *args: object, move: bool = False) -> T:
    pool = _moves_pool if move else _database_pool
    return await asyncio.wrap_future(pool.submit(_connected, function, *args))


def _connected(function: Callable[..., T], *args: object) -> T:
    try:
        return function(*args)
    finally:
        close_old_connections()


async def think(function: Callable[..., T], *args: object) -> T:
    """Work that someone at a live table is waiting for."""
    return await asyncio.wrap_future(_thinking_pool.submit(function, *args))


def _finished(task: asyncio.Task[None]) -> None:
    _tasks.discard(task)
    if not task.cancelled() and task.exception():
        logger.error("A background task failed", exc_info=task.exception())
