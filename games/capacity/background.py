"""The server's event loop, and the bounded pools that keep slow work off it."""

import asyncio
import contextvars
import logging
import sys
import time
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from threading import get_ident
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
LONGEST_WAIT = 0.1  # for one query, so that pages still come while moves never stop
_long_jobs: list[int] = []  # by thread
_waiting: set[int] = set()  # the threads that are giving way
_live_play: set[Future[Any]] = set()
_moves: set[Future[Any]] = set()  # the part of live play that needs the interpreter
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
    if move:
        with moving():
            return await asyncio.wrap_future(_moves_pool.submit(_connected, function, *args))
    job = _database_pool.submit(behind_moves()(_connected), function, *args)
    return await asyncio.wrap_future(job)


def _connected(function: Callable[..., T], *args: object) -> T:
    try:
        return function(*args)
    finally:
        close_old_connections()


async def think(function: Callable[..., T], *args: object) -> T:
    return await asyncio.wrap_future(start_thinking(function, *args))


def start_thinking(function: Callable[..., T], *args: object) -> Future[T]:
    """Work that someone at a live table is waiting for. From any thread."""
    return comes_first(_thinking_pool.submit(function, *args))


def comes_first(job: Future[T], *, move: bool = False) -> Future[T]:
    """Marks a job as live play, which `give_way` waits for. `behind_moves` waits only for moves."""
    for jobs in (_live_play, _moves) if move else (_live_play,):
        jobs.add(job)
        job.add_done_callback(jobs.discard)
    return job


@contextmanager
def moving() -> Iterator[None]:
    """On the loop, around the wait for a move. By its end, the table's sockets have it too."""
    move = comes_first(Future[None](), move=True)
    try:
        yield
    finally:
        move.set_result(None)


@contextmanager
def behind_moves(patience: float = 1.0) -> Iterator[None]:
    """Around work that lets moves go first at each of its queries, until its patience runs out.

    Threads share the interpreter equally, so a few pages would leave a move little of it.
    """
    deadline = time.monotonic() + patience

    def after_moves(execute: Callable[..., Any], *query: Any) -> Any:
        if not connection.in_atomic_block:  # a move may be waiting for what this has locked
            _wait_until_none(_moves, min(deadline, time.monotonic() + LONGEST_WAIT))
        return execute(*query)

    connection.execute_wrappers.insert(0, after_moves)  # before SQLite's queue of writers
    try:
        yield
    finally:
        connection.execute_wrappers.remove(after_moves)


@contextmanager
def long_job() -> Iterator[None]:
    """Around work that keeps the interpreter busy for long, as even drawing one page does.

    A move lets go of the interpreter dozens of times, and would wait 5 ms to get it back each time.
    Switching threads more often cures that, but costs a quarter of a busy server's throughput.
    """
    _long_jobs.append(get_ident())
    _set_switching()
    try:
        yield
    finally:
        _long_jobs.remove(get_ident())
        _set_switching()


def _set_switching() -> None:
    sys.setswitchinterval(0.005 if _waiting.issuperset(_long_jobs) else 0.0005)


def give_way(patience: float = 2.0) -> None:
    """Block while live tables are thinking or moving, but not for ever on a busy server."""
    _wait_until_none(_live_play, time.monotonic() + patience)


def _wait_until_none(jobs: set[Future[Any]], deadline: float) -> None:
    while jobs and time.monotonic() < deadline:
        _waiting.add(get_ident())
        _set_switching()
        wait(jobs.copy(), deadline - time.monotonic())
        _waiting.remove(get_ident())
        _set_switching()


def _finished(task: asyncio.Task[None]) -> None:
    _tasks.discard(task)
    if not task.cancelled() and task.exception():
        logger.error("A background task failed", exc_info=task.exception())
