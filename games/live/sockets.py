"""What every socket has in common. Each only listens: changes come by POST."""

import asyncio
from contextlib import suppress
from functools import cached_property
from typing import Any

from autobahn.exception import Disconnected
from channels.generic.websocket import AsyncWebsocketConsumer
from django.http import QueryDict

from games.capacity import background, limits

RECONNECT, UNWANTED, TOO_MANY = 4000, 4001, 4429  # close codes
BEAT_SECONDS, SLOWEST_BEAT_SECONDS = 5, 25


class Listener(AsyncWebsocketConsumer):
    channel_layer_alias = ""  # `broadcast` holds one channel for the whole process

    identity: str | None = None
    counted: list[str] | None = None  # whose allowance of sockets this one uses
    sending: asyncio.Task[None] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            limits.close_socket(self.counted or [])
            if self.sending:
                self.sending.cancel()

    async def admit(self) -> bool:
        """Accept the socket and start sending, unless this visitor has too many open."""
        await self.accept()
        self.counted = limits.open_socket(self.scope, self.identity)
        if self.counted is None:
            await self.close(TOO_MANY, "Too many open pages. Close some, or retry in 30 s.")
        else:
            self.sending = background.spawn(self.keep_sending())
        return self.counted is not None

    async def keep_sending(self) -> None:
        raise NotImplementedError

    async def send(self, *args: Any, **kwargs: Any) -> None:
        # Between the start of a close and its end, Daphne neither sends nor tells us.
        with suppress(Disconnected):
            await super().send(*args, **kwargs)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.close(UNWANTED)

    async def wait_for_news(self, news: asyncio.Event) -> None:
        """Meanwhile, blank frames show that we are here: a page cannot see pings."""
        while not news.is_set():
            try:
                async with asyncio.timeout(self.beat):
                    await news.wait()
            except TimeoutError:
                await self.send(text_data=" ")  # Daphne drops an empty one
        news.clear()

    @cached_property
    def beat(self) -> float:
        """Seconds of silence before a blank frame, as the page asked."""
        asked = QueryDict(self.scope["query_string"]).get("beats")
        return SLOWEST_BEAT_SECONDS if asked == str(SLOWEST_BEAT_SECONDS) else BEAT_SECONDS
