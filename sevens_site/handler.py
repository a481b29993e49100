"""Django's ASGI handler, with each request run whole on a standing thread.

The stock handler starts a thread, and so a database connection, for every request, and crosses to
it several times. Every view here is synchronous, so one crossing is enough.
"""

import asyncio
import contextvars
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBase, StreamingHttpResponse

from games import background

_pages = ThreadPoolExecutor(8, "pages")


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        # Moves have their own threads, so that none waits behind a password hash or a picture.
        pool = background.moves_pool if scope["path"].endswith("/move/") else _pages
        with body:
            response = await asyncio.get_running_loop().run_in_executor(
                pool, contextvars.Context().run, self._respond, scope, body
            )
        await self.send_response(response, send)

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response = self.get_response(request) if request else refusal
        assert response is not None
        try:
            if isinstance(response, StreamingHttpResponse):
                response.streaming_content = _parts(list(response))
        finally:
            response.close()  # here, since it gives this thread's connection back
        return response


async def _parts(parts: list[bytes]) -> Any:
    for part in parts:
        yield part
