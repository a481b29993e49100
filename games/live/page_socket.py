"""The socket of a page in `pages`."""

import asyncio
from contextlib import suppress
from typing import Any

from django import db

from games.capacity import background
from games.live import pages, viewers
from games.live.handshake import identity_in, language_in
from games.live.sockets import RECONNECT, Listener


class PageConsumer(Listener):
    viewer: viewers.Viewer | None = None
    newest: str | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.kind, self.key = map(scope["url_route"]["kwargs"].get, ("kind", "key"))
        try:
            await super().__call__(scope, receive, send)
        finally:
            if self.viewer and viewers.remove(self.viewer) and (left := self.viewer.page.left):
                with suppress(db.Error):
                    await background.database(left, self.key, self.identity)

    async def connect(self) -> None:
        self.news, is_open = asyncio.Event(), False
        with suppress(db.Error):
            self.identity = await background.database(identity_in, self.scope["cookies"])
            is_open = self.kind in pages.kinds
        if not is_open:
            await self.close()
        elif await self.admit():
            who = self.identity, language_in(self.scope)
            self.viewer = viewers.Viewer(self.kind, self.key, *who, self.show, self.is_logged_in)
            viewers.add(self.viewer)

    def is_logged_in(self) -> bool:
        return identity_in(self.scope["cookies"]) == self.identity

    def show(self, html: str | None) -> None:
        self.newest = html
        self.news.set()

    async def keep_sending(self) -> None:
        while True:
            await self.wait_for_news(self.news)
            if self.newest is None:
                break  # the page's own polling finds out why
            await self.send(text_data=self.newest)
        await self.close(RECONNECT)
