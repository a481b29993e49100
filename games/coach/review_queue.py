"""One thread for reviews, or for Hard's games. Visitors take turns, a whole one at a time."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial

from django.db import close_old_connections

from games.capacity.fair_pool import NOBODY, FairPool, Visitor

logger = logging.getLogger(__name__)

# A review that finds no room is offered again by its page's next poll. A class shares an address.
MOST_FOR_A_BROWSER, MOST_FOR_AN_ADDRESS, LONGEST = 2, 256, 512
STEPS_A_TURN = 40  # enough for an ordinary game; an endless one then goes to the back


class ReviewQueue:
    def __init__(self, name: str = "review") -> None:
        self._pool = FairPool(name, 1)
        self._asked_by: dict[int, Visitor] = {}
        self._turns: dict[int, Future[None]] = {}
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

    def ahead_of(self, key: int) -> int:
        """How many reviews come before this one. It is last if it has found no room yet."""
        with self._lock:
            if (turn := self._turns.get(key)) is None:
                return len(self)
            line = self._pool.line()
            return len(self) - len(line) + line.index(turn) if turn in line else 0

    def _line_up(self, key: int, job: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # the server is stopping
            turn = partial(self._take_turn, key, job)
            self._turns[key] = self._pool.submit(self._asked_by[key], turn)

    def _take_turn(self, key: int, job: Callable[[], object]) -> None:
        has_more = False
        try:
            has_more = all(job() for _ in range(STEPS_A_TURN))
        except Exception:
            logger.exception("The review worker failed")
        finally:
            close_old_connections()
        with self._lock:
            if has_more:
                self._line_up(key, job)
            else:
                del self._asked_by[key], self._turns[key]
