"""Django's ASGI handler, with each request run whole on a standing thread of its lane.

The stock handler starts a thread, and so a database connection, for every request, however many
there are. Here a request that has to wait holds no thread, and none waits for ever.
"""

import asyncio
import contextvars
import logging
import time
from functools import cache, partial
from typing import IO, Any

from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBase, StreamingHttpResponse

from accounts.lanes import Lane
from games.capacity import lanes, limits
from games.capacity.fair_pool import FairPool, Visitor
from sevens_site import errors
from sevens_site.serving.routes import route_of

logger = logging.getLogger(__name__)

SLOW_SECONDS = 2
RETRY_SECONDS = 5
MOST_WAITING = 20  # of one browser's requests, in one lane


@cache
def pool_of(lane: Lane) -> FairPool:
    return FairPool(lane.name, lane.threads)


def _has_room(lane: Lane, visitor: Visitor) -> bool:
    own, at_address = pool_of(lane).backlog(visitor)
    return own < MOST_WAITING and at_address < lane.most_waiting * settings.SEVENS_LIMIT_FACTOR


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
        method, route = scope["method"], route_of(scope["path"])
        lane = route.posts_lane if method == "POST" else route.lane
        visitor = limits.visitor_in(scope)
        if not _has_room(lane, visitor):
            body.close()
            refusal = partial(errors.too_many_requests, seconds=RETRY_SECONDS)
            return errors.without_a_view(refusal, scope["headers"])

        started = time.monotonic()
        respond = partial(contextvars.Context().run, self._respond, scope, body)
        job = pool_of(lane).submit(visitor, respond)
        job.add_done_callback(lambda _: body.close())
        try:
            async with asyncio.timeout(lane.patience):
                response = await asyncio.wrap_future(job)
        except TimeoutError:
            # A poll is asked again anyway, and dropping it is how a crowded server recovers.
            level = logging.WARNING if lane is lanes.POLLS else logging.ERROR
            logger.log(level, "Gave up on %s %s after %d s", method, route.name, lane.patience)
            return errors.without_a_view(lane.apology or errors.unavailable, scope["headers"])
        if (seconds := time.monotonic() - started) > SLOW_SECONDS:
            logger.warning("Slow request: %s %s took %.1f s", method, route.name, seconds)
        return response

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
