"""A table's socket."""

import asyncio
import logging
import time
from itertools import zip_longest
from typing import Any

from django import db
from django.dispatch import receiver
from django.utils import translation

from games import tables
from games.capacity import background
from games.live import admission, broadcast, presence, runner
from games.live.handshake import identity_in, language_in
from games.live.presenter import render_table
from games.live.sockets import RECONNECT, Listener
from games.models import Table
from games.tables.snapshot import Sitter, Snapshot

logger = logging.getLogger(__name__)

RECHECK_SECONDS = 10


class TableConsumer(Listener):
    key: str
    newest: Snapshot | None = None
    seat_ids: tuple[int, ...] = ()  # the seats that this socket keeps present
    is_in_doubt = False  # of admission
    checked: tuple[int | None, float]  # the log-in's stamp when it was last checked, and when

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.key = scope["url_route"]["kwargs"]["key"]
        self.news = asyncio.Event()
        # Listen before reading, so that no change falls between the two.
        broadcast.listen(self.key, self.hear)
        _open.add(self)
        try:
            await super().__call__(scope, receive, send)
        finally:
            _open.discard(self)
            broadcast.stop_listening(self.key, self.hear)
            self.keep_present([])

    async def connect(self) -> None:
        try:
            table = await background.database(self.find_table)
        except (Table.DoesNotExist, db.Error):
            table = None
        if table is None:
            await self.close()
        elif await self.admit():
            seat = table.mover_at(self.identity)
            self.checked = seat.login_stamp if seat else None, time.monotonic()
            runner.attend(table)
            self.hear(table)

    def find_table(self) -> Snapshot | None:
        # Read the table first, so that a log-out after the check below changes its stamp.
        table = tables.current(self.key)
        self.identity = identity_in(self.scope["cookies"])
        return None if table.why_closed(self.identity) else table

    def hear(self, table: Snapshot) -> None:
        if self.newest is None or table.revision > self.newest.revision:
            self.newest = table
            self.news.set()

    async def keep_sending(self) -> None:
        """Always the newest table: a socket that falls behind skips ahead."""
        shown: Snapshot | None = None
        try:
            # For this task alone: each has its own context, where Django keeps the language.
            translation.activate(language_in(self.scope))
            while table := await self.next_table():
                seats = table.seats_at(self.identity)
                if not seats and shown and shown.seats_at(self.identity):
                    break  # they may have just logged in; a new socket brings their new cookies
                if seats and not await self.is_still_logged_in(seats[0]):
                    break
                if not await self.is_still_admitted(table):
                    break
                self.keep_present(seats if table.kind.has_company else [])
                if not all(seat.is_here for seat in seats):
                    self.hear(await background.database(presence.heard_from, table, self.identity))
                    if self.news.is_set():
                        continue
                await self.send(text_data=render_table(table, self.identity, since=shown))
                shown = table
        except db.Error as error:
            logger.warning("Closing a socket, since the database failed: %s", error)
        except Exception:
            logger.exception("Could not send a table")
        await self.close(RECONNECT)

    async def next_table(self) -> Snapshot | None:
        await self.wait_for_news(self.news)
        return self.newest

    async def is_still_logged_in(self, seat: Sitter) -> bool:
        """The stamp tells of a log-out at once. A session can also just expire."""
        stamp, at = self.checked
        is_recent = seat.login_stamp == stamp and time.monotonic() - at < RECHECK_SECONDS
        if is_recent or not seat.is_account:
            return True
        self.checked = seat.login_stamp, time.monotonic()
        return await background.database(identity_in, self.scope["cookies"]) == self.identity

    async def is_still_admitted(self, table: Snapshot) -> bool:
        """A watcher is also checked now and then, since news of a removal can be lost."""
        is_old = time.monotonic() - self.checked[1] > RECHECK_SECONDS
        if is_old and not table.seats_at(self.identity):
            self.is_in_doubt, self.checked = True, (None, time.monotonic())
        if not (self.is_in_doubt or table.bars_out(self.identity)):
            return True
        self.is_in_doubt = False
        return not await background.database(table.why_closed, self.identity)

    def keep_present(self, seats: list[Sitter]) -> None:
        seat_ids = tuple(seat.id for seat in seats)
        if seat_ids != self.seat_ids:
            for before, after in zip_longest(self.seat_ids, seat_ids):
                presence.move_socket(before, after)
            self.seat_ids = seat_ids


_open: set[TableConsumer] = set()  # touched only on the loop


@receiver(broadcast.topic_changed)
def _hear_of_admission(topic: str, **kwargs: object) -> None:
    def doubt() -> None:
        for socket in _open:
            if socket.newest and admission.PREFIX + socket.newest.group_key == topic:
                socket.is_in_doubt = True
                socket.news.set()

    if topic.startswith(admission.PREFIX):
        background.soon(doubt)
