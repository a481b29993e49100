"""/healthz, for load balancers and monitors."""

import logging
import secrets
import shutil
from collections.abc import Callable

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.http import HttpRequest, JsonResponse
from django.utils import timezone

from accounts.private import private_page
from games.capacity import background
from games.live import broadcast

logger = logging.getLogger(__name__)

LEAST_FREE_BYTES = 5_000_000  # SQLite's log grows to 4 MB


@private_page
def healthz(request: HttpRequest) -> JsonResponse:
    found = {
        "database": _try(_write),
        "channel_layer": _try(lambda: background.wait_for(broadcast.check_layer())),
    }
    return JsonResponse(found, status=200 if set(found.values()) == {"ok"} else 503)


def stuck(request: HttpRequest) -> JsonResponse:
    """For a check that never ended. The channel layer's has a time limit of its own."""
    return JsonResponse({"database": "down", "channel_layer": "unknown"}, status=503)


def _try(check: Callable[[], object]) -> str:
    try:
        check()
    except Exception as error:
        logger.warning("A health check failed: %r", error)
        return "down"
    return "ok"


@transaction.atomic
def _write() -> None:
    """A database that can only be read is no use for a move. Any row will do to find out."""
    on_this_disk = connection.vendor == "sqlite"
    if on_this_disk and shutil.disk_usage(settings.DATA_DIR).free < LEAST_FREE_BYTES:
        raise OSError("the disk is full")
    Session.objects.create(pk=secrets.token_hex(16), expire_date=timezone.now()).delete()
