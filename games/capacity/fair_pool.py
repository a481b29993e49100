"""Threads that visitors share by taking turns, so that one visitor's backlog delays only them."""

import threading
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, zip_longest
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")


class Visitor(NamedTuple):
    address: str
    browser: str


NOBODY = Visitor("", "")

_Job = tuple[Future[Any], Callable[[], Any]]


class FairPool:
    """Addresses take turns, and so do the browsers at one address.

    Cookies are free, so making new ones must not earn an address more turns.
    """

    def __init__(self, name: str, threads: int) -> None:
        self._threads = ThreadPoolExecutor(threads, name)
        self._waiting: dict[str, dict[str, deque[_Job]]] = {}
        self._lock = threading.Lock()

    def submit(self, visitor: Visitor, job: Callable[[], T]) -> Future[T]:
        """Cancelling the future drops a job that has not begun."""
        future: Future[T] = Future()
        with self._lock:
            browsers = self._waiting.setdefault(visitor.address, {})
            browsers.setdefault(visitor.browser, deque()).append((future, job))
        self._threads.submit(self._run_next)
        return future

    def backlog(self, visitor: Visitor) -> tuple[int, int]:
        """How many jobs wait for this browser, and for its whole address."""
        with self._lock:
            browsers = self._waiting.get(visitor.address, {})
            return len(browsers.get(visitor.browser, ())), sum(map(len, browsers.values()))

    def line(self) -> list[Future[Any]]:
        """The waiting jobs, in the order that they will begin unless others come."""
        with self._lock:
            addresses = [_by_turns(browsers.values()) for browsers in self._waiting.values()]
        return [future for future, _job in _by_turns(addresses)]

    def _run_next(self) -> None:
        future, job = self._take()
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(job())
            except BaseException as error:
                future.set_exception(error)

    def _take(self) -> _Job:
        """From the first address and its first browser, which both then go to the back."""
        with self._lock:
            address = next(iter(self._waiting))
            browsers = self._waiting.pop(address)
            browser = next(iter(browsers))
            jobs = browsers.pop(browser)
            job = jobs.popleft()
            if jobs:
                browsers[browser] = jobs
            if browsers:
                self._waiting[address] = browsers
            return job


def _by_turns(queues: Iterable[Iterable[_Job]]) -> list[_Job]:
    return list(filter(None, chain.from_iterable(zip_longest(*queues))))
