"""Periodic work that needs nobody at a table.

Each job has a thread, so a slow one delays no other. A job may have many items, such as each
tournament, and an item that fails rests for a while and touches no other.
"""

import logging
import threading
import time
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial
from typing import Any

from django import db
from django.utils import timezone

from games.models import Chore

logger = logging.getLogger(__name__)

# A job this rare is done by whichever process first finds it due. Every process does the
# quicker ones, perhaps at the same moment, so those must lock whatever they change.
RARE = timedelta(minutes=1)
LOOK_SECONDS = 20
REST_SECONDS = 5


@dataclass
class Job:
    name: str
    every: timedelta
    work: Callable[[Any], object]
    items: Callable[[], Iterable[Hashable]]
    _resting: dict[Hashable, float] = field(default_factory=dict)  # until when, by item

    def run(self) -> None:
        now = time.monotonic()
        self._resting = {item: until for item, until in self._resting.items() if until > now}
        self._attempt(self.name, self._do_items)

    def keep_running(self) -> None:
        while True:
            self.run()
            db.close_old_connections()
            time.sleep(min(self.every.total_seconds(), LOOK_SECONDS))

    def _do_items(self) -> None:
        if self.every < RARE or _claim(self.name, self.every):
            for item in self.items():
                self._attempt(item, partial(self.work, item))

    def _attempt(self, item: Hashable, work: Callable[[], object]) -> None:
        if item in self._resting:
            return
        try:
            work()
            return
        except (db.OperationalError, db.InterfaceError) as error:
            logger.warning("“%s” could not use the database: %s", self.name, error)
        except Exception:
            logger.exception("“%s” failed, and will be tried again", self.name)
        self._resting[item] = time.monotonic() + REST_SECONDS


jobs: dict[str, Job] = {}


def add(name: str, every: timedelta, work: Callable[[], object]) -> None:
    add_each(name, every, lambda: [None], lambda item: work())


def add_each(
    name: str,
    every: timedelta,
    items: Callable[[], Iterable[Hashable]],
    work: Callable[[Any], object],
) -> None:
    jobs[name] = Job(name, every, work, items)


def start() -> None:
    for job in jobs.values():
        threading.Thread(target=job.keep_running, name=job.name, daemon=True).start()


def _claim(name: str, every: timedelta) -> bool:
    now = timezone.now()
    seen = Chore.objects.get_or_create(name=name, defaults={"due_at": now})[0].due_at
    # A time further off than one whole wait was set before the clock was put back.
    if now < seen < now + 2 * every:
        return False
    return bool(Chore.objects.filter(name=name, due_at=seen).update(due_at=now + every))
