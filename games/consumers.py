"""A page's socket. It only listens: moves come by POST."""

from __future__ import annotations

from typing import Any

from channels.auth import get_user
from channels.generic.websocket import AsyncWebsocketConsumer

from accounts.identity import identify
from games import background, broadcast, presence, runner, tables
from games.models import Table
from games.presenters.table import render_table
from games.snapshot import Snapshot

RECONNECT, UNWANTED = 4000, 4001  # close codes


class TableConsumer(AsyncWebsocketConsumer):
    key: str
    identity: str | None
    shown: Snapshot | None = None
    seat_id: int | None = None  # the seat that this socket keeps present

    async def connect(self) -> None:
        self.key = self.scope["url_route"]["kwargs"]["key"]
        self.identity = identify(await get_user(self.scope), self.scope["cookies"])
        # Join before reading, so that no change falls between the two.
        await self.channel_layer.group_add(broadcast.group(self.key), self.channel_name)
        try:
            table = await background.database(tables.current, self.key)
        except Table.DoesNotExist:
            table = None
        if table is None or not table.open_to(self.identity):
            await self.close()
            return
        await self.accept()
        await self.show(table)

    async def disconnect(self, code: int) -> None:
        self.keep_present(None)
        await self.channel_layer.group_discard(broadcast.group(self.key), self.channel_name)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        self.shown = None
        await self.close(UNWANTED)

    async def table_changed(self, message: dict[str, Any]) -> None:
        if self.shown is None or self.shown.revision >= message["revision"]:
            return
        table = tables.remembered(self.key)
        if table is None or table.revision < message["revision"]:
            table = await background.database(tables.current, self.key)
        if self.shown.seat_of(self.identity) and not table.seat_of(self.identity):
            # They may have just logged in; a new socket brings their new cookies.
            self.shown = None
            await self.close(RECONNECT)
        else:
            await self.show(table)

    async def show(self, table: Snapshot) -> None:
        seat = table.seat_of(self.identity) if table.with_friends else None
        self.keep_present(seat.id if seat else None)
        if seat and not seat.is_here:
            table = await background.database(presence.heard_from, table, self.identity)
        html = render_table(table, self.identity, since=self.shown)
        self.shown = table
        runner.attend(table)
        await self.send(text_data=html)

    def keep_present(self, seat_id: int | None) -> None:
        if seat_id != self.seat_id:
            presence.move_socket(self.seat_id, seat_id)
            self.seat_id = seat_id
