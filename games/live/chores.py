"""Periodic work that needs nobody at a table. Whichever process first finds it due does it."""

import logging
import time
from collections.abc import Callable
from datetime import timedelta

from django.db import connections
from django.utils import timezone

from games.models import Chore

logger = logging.getLogger(__name__)

LOOK_SECONDS = 20

_chores: dict[str, tuple[timedelta, Callable[[], object]]] = {}


def add(name: str, every: timedelta, work: Callable[[], object]) -> None:
    _chores[name] = every, work


def do_what_is_due() -> None:
    for name, (every, work) in _chores.items():
        try:
            if _claim(name, every):
                work()
        except Exception:
            logger.exception("The chore “%s” failed, and will be tried at its next turn", name)


def keep_doing() -> None:
    while True:
        do_what_is_due()
        connections.close_all()
        time.sleep(LOOK_SECONDS)


def _claim(name: str, every: timedelta) -> bool:
    now = timezone.now()
    seen = Chore.objects.get_or_create(name=name, defaults={"due_at": now})[0].due_at
    # A time further off than one whole wait was set before the clock was put back.
    if now < seen < now + 2 * every:
        return False
    return bool(Chore.objects.filter(name=name, due_at=seen).update(due_at=now + every))
