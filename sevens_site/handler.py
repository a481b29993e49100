"""Django's ASGI handler, with each request run whole on a standing thread of its lane.

The stock handler starts a thread, and so a database connection, for every request, however many
there are. Here a request that has to wait holds no thread, and none waits for ever.
"""

import asyncio
import contextvars
import logging
import time
from contextlib import ExitStack, nullcontext
from functools import partial
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBase, StreamingHttpResponse

from games.capacity import background, limits
from sevens_site import errors, lanes

logger = logging.getLogger(__name__)

SLOW_SECONDS = 2
RETRY_SECONDS = 5


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        await self.send_response(await self._take_turn(scope, body), send)

    async def _take_turn(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        method, route = scope["method"], lanes.route_of(scope["path"])
        lane, visitor = lanes.lane_for(method, route), limits.visitor_in(scope)
        if not lane.has_room(visitor):
            body.close()
            refusal = partial(errors.too_many_requests, seconds=RETRY_SECONDS)
            return errors.without_a_view(refusal, scope["headers"])

        started = time.monotonic()
        respond = partial(self._respond_in, lane, started, scope, body)
        job = lane.pool.submit(visitor, partial(contextvars.Context().run, respond))
        job.add_done_callback(lambda _: body.close())
        try:
            async with asyncio.timeout(lane.patience):
                with background.moving() if lane is lanes.MOVES else nullcontext():
                    response = await asyncio.wrap_future(job)
        except TimeoutError:
            # A poll is asked again anyway, and dropping it is how a crowded server recovers.
            level = logging.WARNING if lane in lanes.POLLS else logging.ERROR
            logger.log(level, "Gave up on %s %s after %d s", method, route, lane.patience)
            return errors.without_a_view(lane.apology, scope["headers"])
        if (seconds := time.monotonic() - started) > SLOW_SECONDS:
            logger.warning("Slow request: %s %s took %.1f s", method, route, seconds)
        return response

    def _respond_in(
        self, lane: lanes.Lane, asked_at: float, scope: Any, body: IO[bytes]
    ) -> HttpResponseBase:
        with ExitStack() as around:
            if lane not in lanes.QUICK:
                around.enter_context(background.long_job())
            if lane in (lanes.PAGES, lanes.ACTIONS):
                # One that has queued for long stops giving way, or the whole queue would time out.
                patience = asked_at + lane.patience / 2 - time.monotonic()
                around.enter_context(background.behind_moves(patience))
            return self._respond(scope, body)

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
