"""Keeps the log worth reading: each cause once, and no secret address."""

import logging
import re
import threading
import time

QUIET_SECONDS = 300
MOST_CAUSES = 1000

# A key from `new_key` is known by its letters, wherever it stands; others by their address.
_KEYS = re.compile(r"[a-hjkmnp-z2-9]{16,}|(?:(?<=/avatar/)|(?<=/reset/key/))[\w-]{8,}")


class WithoutKeys(logging.Formatter):
    """Whoever has the address of a table, replay, club or tournament can open it."""

    def format(self, record: logging.LogRecord) -> str:
        return _KEYS.sub("KEY", super().format(record))


class OncePerCause(logging.Filter):
    """Drops a line that differs from a recent one only in its numbers, and counts it."""

    def __init__(self) -> None:
        super().__init__()
        self._causes: dict[tuple[object, ...], tuple[float, int]] = {}  # last shown, and dropped
        self._lock = threading.Lock()

    def filter(self, record: logging.LogRecord) -> bool:
        message, now = record.getMessage(), time.monotonic()
        if record.name == "django.security.DisallowedHost":
            # Scanners try endless names, and the traceback says nothing.
            wording, record.exc_info = "", None
        else:
            wording = re.sub(r"\d+", "", _KEYS.sub("", message))
        cause = record.name, wording, record.exc_info and record.exc_info[0]
        with self._lock:
            shown_at, dropped = self._causes.get(cause, (now - QUIET_SECONDS, 0))
            if now < shown_at + QUIET_SECONDS:
                self._causes[cause] = shown_at, dropped + 1
                return False
            if len(self._causes) >= MOST_CAUSES:
                self._causes.clear()
            self._causes[cause] = now, 0
        if dropped:
            record.msg, record.args = f"{message} (and {dropped} more since the last such line)", ()
        return True
