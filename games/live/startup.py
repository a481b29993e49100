"""What a server process does once, before it serves anyone."""

import asyncio
import logging
import sys
import threading
from datetime import timedelta

from django import db
from django.utils import timezone

from games.capacity import background
from games.live import broadcast, presence, scheduler
from rules_engine import ai

logger = logging.getLogger(__name__)

# A move lets go of the interpreter dozens of times. Beside a busy thread it would wait Python's
# usual 5 ms to get it back each time.
SWITCH_SECONDS = 0.001

_started: dict[asyncio.AbstractEventLoop, asyncio.Task[None]] = {}


async def ensure_started() -> None:
    """Awaited by every request and socket, since Daphne has no start-up event."""
    loop = asyncio.get_running_loop()
    if loop not in _started:
        background.attach()
        _started[loop] = background.spawn(_start())
    if not _started[loop].done():
        await asyncio.shield(_started[loop])


async def _start() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    # On a thread of its own: a first compile takes a while, and only Hard need wait for it.
    threading.Thread(target=ai.warm_up, name="warm-up", daemon=True).start()
    scheduler.start()
    background.spawn(presence.keep_beating())
    shared = broadcast.is_shared()
    if shared:
        background.spawn(broadcast.hear_other_processes())
        background.spawn(broadcast.keep_catching_up())
    # Nobody is connected to a lone server that has just started, so every table pauses.
    unexpired = timedelta() if shared else presence.LEASE
    try:
        await background.database(presence.end_leases, timezone.now() + unexpired)
    except db.Error as error:
        logger.warning("Could not pause the tables left by the last run: %s", error)
