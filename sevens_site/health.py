"""/healthz, for load balancers and monitors."""

import logging
from collections.abc import Callable

from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import background, broadcast
from games.models import Table

logger = logging.getLogger(__name__)


@never_cache
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    found = {
        "database": _try(Table.objects.exists),
        "channel_layer": _try(lambda: background.wait_for(broadcast.check_layer())),
    }
    return JsonResponse(found, status=200 if set(found.values()) == {"ok"} else 503)


def _try(check: Callable[[], object]) -> str:
    try:
        check()
    except Exception as error:
        logger.warning("A health check failed: %r", error)
        return "down"
    return "ok"
