"""A person whose page polls, doubts its socket and reconnects as `connection.js` does."""

import asyncio
import random
import re
import time
from collections import Counter
from contextlib import suppress
from math import inf

from websockets import WebSocketException

from tests.bench.crowd import Person, Refused

REVISION = re.compile(r'data-revision="(\d+)"')
QUIET_POLLS_AFTER = 10, 20, 40
FAILED = OSError, EOFError, Refused, WebSocketException  # a time-out is an OSError

tally = Counter()  # of polls, those lost at a wrong address, and sockets, by all pages


def back_off(first, times, most):
    return min(most, first * 2**times) * random.uniform(0.5, 1)


class OpenPage(Person):
    def __init__(self, port, changed=None):
        super().__init__(port, changed or asyncio.Event())
        self.poller = Person(port, None)  # a browser has several connections
        self.poller.cookie = self.cookie
        self.tasks, self.socket_lost = [], asyncio.Event()

    async def visit(self, page, socket):
        await self.close_page()
        await self.get(page)
        self.hang_up_http()
        await self.connect(socket)

    async def connect(self, path):
        self.frame, self.version, self.status = "", -1, ""
        self.beat = 25 if path.startswith(("/live/home/", "/live/club/")) else 5
        self.doubted_after = self.beat * random.uniform(1.3, 1.5)
        self.heard_at = self.updated_at = time.monotonic()
        self.failures = self.quiet_polls = 0
        state = path.replace("socket/", "state/" if path.startswith("/table/") else "")
        jobs = self._keep_socket(path), self._keep_polling(state)
        self.tasks = [asyncio.create_task(job) for job in jobs]

    async def close_page(self):
        for task in self.tasks:
            task.cancel()
        await asyncio.gather(*self.tasks, return_exceptions=True)
        self.poller.hang_up_http()

    async def leave(self):
        await self.close_page()
        self.hang_up_http()

    async def until(self, reached, patience=600):
        async with asyncio.timeout(patience):
            while not (found := reached()):
                self.changed.clear()
                await self.changed.wait()
        return found

    async def _keep_socket(self, path):
        dead_after, socket = self.beat * random.uniform(2.2, 2.7), None
        while True:
            tally["sockets"] += 1
            try:
                with suppress(*FAILED):
                    async with asyncio.timeout(dead_after):  # wait_for can swallow a cancellation
                        socket = await self.dial(f"{path}?beats={self.beat}")
                    while True:
                        async with asyncio.timeout(dead_after):
                            frame = await socket.recv()
                        self.heard_at, self.failures = time.monotonic(), 0
                        if not frame.isspace():
                            self.updated_at, self.quiet_polls = self.heard_at, 0
                            self.show(frame)
            finally:
                if socket:
                    socket.transport.close()
            self.failures += 1
            self.socket_lost.set()
            await asyncio.sleep(back_off(0.06 * self.beat, self.failures - 1, self.beat))

    def _rests_until(self, path):
        """While the socket is trusted."""
        quiet = QUIET_POLLS_AFTER[min(self.quiet_polls, 2)] if path.startswith("/table/") else inf
        return min(self.heard_at + self.doubted_after, self.updated_at + quiet)

    async def _keep_polling(self, path):
        slow_polls, due = 0, 0
        while True:
            await asyncio.sleep(random.uniform(0, 0.25))  # the script looks four times a second
            now = time.monotonic()
            is_trusted = not self.failures and now - self.heard_at < self.doubted_after
            if (rest := self._rests_until(path) - now if is_trusted else min(due - now, 1)) > 0:
                # Looking all the time would take the server's processor.
                self.socket_lost.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(rest):
                        await self.socket_lost.wait()
                continue
            tally["polls"] += 1
            is_slow, shown = True, REVISION.search(self.frame, 0, 400)
            try:
                async with asyncio.timeout(5):
                    await self.poller.get(f"{path}?revision={shown[1] if shown else ''}")
                is_slow = time.monotonic() - now > 1
                self.quiet_polls = 0 if self.poller.body else self.quiet_polls + 1
                if self.poller.body:
                    self.show(self.poller.body.decode())
            except FAILED as error:
                tally["lost"] += error.args[:1] == (404,)
                self.poller.hang_up_http()
            slow_polls = slow_polls + 1 if is_slow else 0
            self.updated_at = time.monotonic()
            due = self.updated_at + back_off(self.beat / 5, slow_polls, 8 * self.beat / 5)
