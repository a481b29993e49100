"""The socket of a page in `pages`."""

import asyncio
import logging
import time
from contextlib import suppress
from typing import Any

from django import db
from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.utils import translation
from django.utils.safestring import SafeString

from games.live import broadcast, pages
from games.live.handshake import identity_in, language_in
from games.live.sockets import BEAT_SECONDS, RECONNECT, Listener
from games.sharing import background

logger = logging.getLogger(__name__)

REST_SECONDS = 0.5  # between two drawings, so that a burst of changes costs one


class PageConsumer(Listener):
    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.kind, self.key = map(scope["url_route"]["kwargs"].get, ("kind", "key"))
        try:
            await super().__call__(scope, receive, send)
        finally:
            if self.sending and self.page.left:
                with suppress(db.Error):
                    await background.drawing(self.page.left, self.key, self.identity)

    async def connect(self) -> None:
        try:
            self.page = pages.kinds[self.kind]
            self.identity = await background.drawing(identity_in, self.scope["cookies"])
        except (KeyError, db.Error):
            await self.close()
        else:
            await self.admit()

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
        drawn_at = time.monotonic()
        while not await self.has_news(news, self.page.every or BEAT_SECONDS):
            if self.page.every:
                return
        await asyncio.sleep(drawn_at + REST_SECONDS - time.monotonic())

    def draw(self) -> SafeString:
        if identity_in(self.scope["cookies"]) != self.identity:
            raise PermissionDenied  # the log-in has ended
        with translation.override(language_in(self.scope)):
            return self.page.draw(self.key, self.identity)
