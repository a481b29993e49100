"""The one thread on which a process works out reviews."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable

from django.db import connections

logger = logging.getLogger(__name__)

LONGEST = 32  # a review that finds no room is offered again by its page's next poll


class ReviewQueue:
    def __init__(self) -> None:
        self._jobs: dict[int, Callable[[], None]] = {}  # the first is running
        self._lock = threading.Lock()

    def add(self, key: int, job: Callable[[], None]) -> None:
        with self._lock:
            if key in self._jobs or len(self._jobs) >= LONGEST:
                return
            if not self._jobs:
                # A daemon, unlike a pool's threads, does not hold up a server that is stopping.
                threading.Thread(target=self._drain, name="review", daemon=True).start()
            self._jobs[key] = job

    def _drain(self) -> None:
        while True:
            with self._lock:
                key, job = next(iter(self._jobs.items()))
            try:
                try:
                    job()
                finally:
                    connections.close_all()
            except Exception:
                logger.exception("The review worker failed")
            with self._lock:
                del self._jobs[key]
                if not self._jobs:
                    return
