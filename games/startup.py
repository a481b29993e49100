"""What a server process does once, before it serves anyone."""

from __future__ import annotations

import asyncio
import logging

from django.db import Error as DatabaseError
from django.utils import timezone

from games import background, presence

logger = logging.getLogger(__name__)

_started: dict[asyncio.AbstractEventLoop, asyncio.Task[None]] = {}


async def ensure_started() -> None:
    """Awaited by every request and socket, since Daphne has no start-up event."""
    loop = asyncio.get_running_loop()
    if loop not in _started:
        background.attach()
        _started[loop] = background.spawn(_start())
    await asyncio.shield(_started[loop])


async def _start() -> None:
    background.spawn(presence.keep_beating())
    try:
        # Nobody is connected to a server that has just started, so every table pauses.
        await background.database(presence.end_leases, timezone.now() + presence.LEASE)
    except DatabaseError as error:
        logger.warning("Could not pause the tables left by the last run: %s", error)
