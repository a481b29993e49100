"""Refuses sockets opened by another site's pages."""

import logging
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http.request import split_domain_port, validate_host

logger = logging.getLogger(__name__)


class SameOriginOnly:
    """Channels' own validator ignores the port, and passes everything when any host is allowed."""

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = {name.decode(): value.decode("latin-1") for name, value in scope["headers"]}
        if is_same_origin(headers.get("origin", ""), headers.get("host", "")):
            await self.application(scope, receive, send)
        else:
            logger.warning(
                "A socket was refused because its Origin is not this site. "
                "A proxy in front must pass on Host, with its port."
            )
            await receive()
            await send({"type": "websocket.close"})


def is_same_origin(origin: str, host: str) -> bool:
    try:
        parts = urlsplit(origin)
    except ValueError:
        return False
    schemes = {"https"} if settings.SESSION_COOKIE_SECURE else {"http", "https"}
    return (
        parts.scheme in schemes
        and parts.netloc.lower() == host.lower()
        and validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    )
