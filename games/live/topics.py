"""Facts that open pages share. A process reads each once for each change, whoever is looking."""

import random
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

from django.db import transaction
from django.dispatch import receiver

from games.capacity import background
from games.live import broadcast

T = TypeVar("T")


@dataclass(frozen=True)
class Topic(Generic[T]):
    """`read` gives an immutable value in no language, which is equal unless a page would differ."""

    read: Callable[[Any], T]
    every: float  # seconds; for what changes with no write, and for news that was lost

    def name(self, key: object) -> str:
        return f"{self.read.__module__}.{self.read.__name__}:{key}"

    def changed(self, key: object = None) -> None:
        """Have it read again, in every process, after any transaction."""
        transaction.on_commit(partial(broadcast.announce_topic, self.name(key)))


def topic(every: float) -> Callable[[Callable[[Any], T]], Topic[T]]:
    return lambda read: Topic(read, every)


class _Reading:
    """One topic's facts for one key. It lasts for as long as a page holds it."""

    def __init__(self, topic: Topic[Any], key: object) -> None:
        self.topic, self.key = topic, key
        self.facts: Any = None
        self.good_until = 0.0
        self._lock = threading.Lock()

    def current(self, afresh: bool = False) -> Any:
        with self._lock:
            if afresh or time.monotonic() >= self.good_until:
                # Set first, so that a change during the read brings another.
                self.good_until = time.monotonic() + self.topic.every * random.uniform(0.8, 1)
                try:
                    facts = self.topic.read(self.key)
                except BaseException:
                    self.good_until = 0
                    raise
                if facts != self.facts:
                    self.facts = facts
            return self.facts


_readings = WeakValueDictionary[str, _Reading]()
_readings_lock = threading.Lock()
_lately = deque[_Reading](maxlen=4096)  # held for pages that poll, or are about to connect


class Look:
    """How one drawing of a page gets its facts. It remembers them, to tell when they change."""

    def __init__(self, *, afresh: bool = False) -> None:
        self._afresh = afresh
        self._seen: dict[_Reading, object] = {}

    def __call__(self, topic: Topic[T], key: object = None) -> T:
        with _readings_lock:
            if (reading := _readings.get(topic.name(key))) is None:
                reading = _readings[topic.name(key)] = _Reading(topic, key)
        facts: T = reading.current(self._afresh and reading not in self._seen)
        self._seen[reading] = facts
        return facts

    def may_be_behind(self, now: float) -> bool:
        """Reads nothing."""
        return any(now >= r.good_until or r.facts is not seen for r, seen in self._seen.items())

    def is_behind(self) -> bool:
        return any(reading.current() is not seen for reading, seen in self._seen.items())

    def keep_for_a_while(self) -> None:
        background.soon(_lately.extend, list(self._seen))


@receiver(broadcast.topic_changed)
def _outdate(topic: str, **kwargs: object) -> None:
    if reading := _readings.get(topic):
        reading.good_until = 0
