"""The socket of a page in `pages`. Like a table's, it only listens."""

import asyncio
import logging
import time
from contextlib import suppress
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django import db
from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.utils import translation
from django.utils.safestring import SafeString

from games.live import broadcast, pages
from games.live.consumers import BEAT_SECONDS, RECONNECT, TOO_MANY, UNWANTED
from games.live.handshake import identity_in, language_in
from games.sharing import background, limits

logger = logging.getLogger(__name__)

REST_SECONDS = 0.5  # between two drawings, so that a burst of changes costs one


class PageConsumer(AsyncWebsocketConsumer):
    channel_layer_alias = ""  # `broadcast` holds one channel for the whole process

    counted: list[str] | None = None
    sending: asyncio.Task[None] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.kind, self.key = map(scope["url_route"]["kwargs"].get, ("kind", "key"))
        try:
            await super().__call__(scope, receive, send)
        finally:
            limits.close_socket(self.counted or [])
            if self.sending:
                self.sending.cancel()
                if self.page.left:
                    with suppress(db.Error):
                        await background.drawing(self.page.left, self.key, self.identity)

    async def connect(self) -> None:
        try:
            self.page = pages.kinds[self.kind]
            self.identity = await background.drawing(identity_in, self.scope["cookies"])
        except (KeyError, db.Error):
            await self.close()
            return
        await self.accept()
        self.counted = limits.open_socket(self.scope, self.identity)
        if self.counted is None:
            await self.close(TOO_MANY, "Too many open pages. Close some, or retry in 30 s.")
        else:
            self.sending = background.spawn(self.keep_sending())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.close(UNWANTED)

    async def keep_sending(self) -> None:
        try:
            topics = await background.drawing(self.page.topics, self.key, self.identity)
            with broadcast.hearing(topics) as news:
                shown = None
                while True:
                    news.clear()
                    if (html := await background.drawing(self.draw)) != shown:
                        await self.send(text_data=pages.wrapped(shown := html))
                    await self.wait_for(news)
        except (Http404, PermissionDenied, db.Error):
            pass  # the page's own polling finds out which
        except Exception:
            logger.exception("Could not send a page")
        await self.close(RECONNECT)

    async def wait_for(self, news: asyncio.Event) -> None:
        """A page cannot see pings, so it gets blank frames to show that we are here."""
        drawn_at = time.monotonic()
        while not news.is_set():
            try:
                async with asyncio.timeout(self.page.every or BEAT_SECONDS):
                    await news.wait()
            except TimeoutError:
                await self.send(text_data=" ")
                if self.page.every:
                    return
        await asyncio.sleep(drawn_at + REST_SECONDS - time.monotonic())

    def draw(self) -> SafeString:
        if identity_in(self.scope["cookies"]) != self.identity:
            raise PermissionDenied  # the log-in has ended
        with translation.override(language_in(self.scope)):
            return self.page.draw(self.key, self.identity)
