"""The one thread on which a process works out reviews. Visitors share it, a turn at a time."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from django.db import close_old_connections

from games.sharing import background
from games.sharing.fair_pool import NOBODY, FairPool, Visitor

logger = logging.getLogger(__name__)

# A review that finds no room is offered again by its page's next poll.
MOST_FOR_A_BROWSER, MOST_FOR_AN_ADDRESS, LONGEST = 2, 16, 128


class ReviewQueue:
    def __init__(self) -> None:
        self._pool = FairPool("review", 1)
        self._asked_by: dict[int, Visitor] = {}
        self._lock = threading.Lock()

    def add(self, key: int, job: Callable[[], object], visitor: Visitor = NOBODY) -> None:
        """`job` is called again and again, for as long as it says that there is more to do."""
        with self._lock:
            askers = list(self._asked_by.values())
            if (
                key in self._asked_by
                or len(askers) >= LONGEST
                or askers.count(visitor) >= MOST_FOR_A_BROWSER
                or sum(asker.address == visitor.address for asker in askers) >= MOST_FOR_AN_ADDRESS
            ):
                return
            self._asked_by[key] = visitor
        self._line_up(key, job)

    def __len__(self) -> int:
        return len(self._asked_by)

    def _line_up(self, key: int, job: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # the server is stopping
            self._pool.submit(self._asked_by[key], partial(self._step, key, job))

    @background.long_job()
    def _step(self, key: int, job: Callable[[], object]) -> None:
        try:
            if job():
                self._line_up(key, job)
                return
        except Exception:
            logger.exception("The review worker failed")
        finally:
            close_old_connections()
        with self._lock:
            del self._asked_by[key]
