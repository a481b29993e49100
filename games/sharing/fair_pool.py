"""Threads that visitors share by taking turns, so that one visitor's backlog delays only them."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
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
