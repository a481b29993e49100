"""Many people at a loopback server, cheap enough to leave the processor to the server."""

import asyncio
import random
import re
import secrets
import time
from urllib.parse import urlencode

from websockets.asyncio.client import connect

PATIENCE = 60
STATE = re.compile(r'data-version="(\d+)".*?data-status="([\w-]+)"')
PLAYABLE = re.compile(r'data-playable="([^" ]+)')


class Refused(Exception):
    """With the status and the path."""


class Person:
    """One keep-alive HTTP connection and one socket, as a browser has."""

    def __init__(self, port, changed):
        self.port, self.changed = port, changed
        self.token = secrets.token_hex(16)
        self.cookie = f"csrftoken={self.token}; sevens_guest={secrets.token_urlsafe(24)}"
        self.frame, self.frames, self.largest = "", 0, 0
        self.version, self.status = -1, ""
        self.reader = self.writer = self.socket = None

    async def get(self, path):
        return await self._ask("GET", path, {})

    async def post(self, path, **data):
        return await self._ask("POST", path, data)

    async def _ask(self, *request):
        """Like a browser, it asks again if the server was just closing an idle connection."""
        if self.reader and not self.reader.at_eof():
            try:
                return await self._exchange(*request)
            except asyncio.IncompleteReadError as error:
                if error.partial:
                    raise
        self.hang_up_http()
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        return await self._exchange(*request)

    async def _exchange(self, method, path, data):
        body = urlencode(data)
        self.writer.write(
            f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\nCookie: {self.cookie}\r\n"
            f"X-CSRFToken: {self.token}\r\nHX-Request: true\r\nContent-Length: {len(body)}\r\n"
            f"Content-Type: application/x-www-form-urlencoded\r\n\r\n{body}".encode()
        )
        head = (await self.reader.readuntil(b"\r\n\r\n")).decode()
        length = re.search(r"(?i)content-length: (\d+)", head)
        self.body = await self.reader.readexactly(int(length[1]) if length else 0)
        if head[9] not in "23":
            raise Refused(int(head[9:12]), path)
        return head

    async def listen(self, key):
        await self.connect(f"/table/{key}/socket/")

    async def connect(self, path):
        self.socket = await self.dial(path)
        self.reading = asyncio.create_task(self._read())

    def dial(self, path):
        return connect(
            f"ws://127.0.0.1:{self.port}{path}",
            origin=f"http://127.0.0.1:{self.port}",
            additional_headers={"Cookie": self.cookie},
            compression=None,
            ping_interval=None,
            proxy=None,
            open_timeout=PATIENCE,
        )

    async def _read(self):
        async for frame in self.socket:
            self.show(frame)

    def show(self, frame):
        state = STATE.search(frame, 0, 300)
        if frame.isspace() or (state and int(state[1]) < self.version):
            return
        self.frame = frame
        self.frames += 1
        if self.frames > 1:  # the first has the whole log
            self.largest = max(self.largest, len(frame.encode()))
        if state:
            self.version, self.status = int(state[1]), state[2]
        self.changed.set()

    def hang_up_http(self):
        if self.writer:
            self.writer.close()
        self.reader = self.writer = None

    async def leave(self):
        self.hang_up_http()
        if self.socket:
            await self.socket.close()


class Table:
    """People playing game after game. With several ports, they are spread over the servers."""

    def __init__(self, ports, people=4, kind=Person):
        self.changed = asyncio.Event()
        self.people = [kind(ports[n % len(ports)], self.changed) for n in range(people)]

    async def until(self, reached):
        async with asyncio.timeout(PATIENCE):
            while not reached():
                self.changed.clear()
                await self.changed.wait()

    async def open(self):
        host, *guests = self.people
        await self._sit(host, "/open/", name="Host", timer=0)
        for number, guest in enumerate(guests):
            await guest.post(f"{self.url}join/", name=f"Friend {number}")
            await guest.listen(self.key)
        await self.until(lambda: all(person.frames for person in self.people))
        await host.post(f"{self.url}start/")
        await self.until(lambda: all(person.status != "waiting" for person in self.people))
        for person in self.people:
            person.hang_up_http()
        return self

    async def open_solo(self, level):
        await self._sit(self.people[0], "/", level=level)
        await self.until(lambda: self.people[0].frames)
        return self

    async def _sit(self, host, path, **choices):
        head = await host.post(path, players=4, preset="standard", **choices)
        self.url = re.search(r"(?i)location: (\S+)", head)[1]
        self.key = self.url.split("/")[2]
        await host.listen(self.key)

    async def turn(self):
        """Waits for a person's turn and returns them, or None once the game is over."""
        await self.until(lambda: any(p.status in ("your-turn", "over") for p in self.people))
        return next((person for person in self.people if person.status == "your-turn"), None)

    async def move(self):
        """One move. Returns the seconds until it was on every screen."""
        while not (mover := await self.turn()):
            for person in self.people:
                if 'review/" hx-trigger="load"' in person.frame:
                    await person.post(f"{self.url}review/")
                await person.post(f"{self.url}next/")
            await self.until(lambda: all(person.status != "over" for person in self.people))
        version, plays = mover.version, PLAYABLE.findall(mover.frame)
        move = random.choice(plays) if plays else "pass"
        return await self._timed(
            mover.post(f"{self.url}move/", move=move, version=version),
            lambda: all(person.version > version for person in self.people),
        )

    async def _timed(self, request, arrived):
        started = time.perf_counter()
        reply = asyncio.create_task(request)
        reply.add_done_callback(lambda _: self.changed.set())
        await self.until(lambda: arrived() or (reply.done() and reply.exception()))
        seconds = time.perf_counter() - started
        await reply
        return seconds

    async def close(self):
        await asyncio.gather(*(person.leave() for person in self.people))


class BareTable(Table):
    """The same people at the baseline server."""

    async def open(self):
        self.key = secrets.token_hex(8)
        for person in self.people:
            await person.listen(self.key)
        return self

    async def move(self):
        seen = self.people[0].frames
        return await self._timed(
            self.people[seen % 4].post(f"/table/{self.key}/move/", move="S6", version=seen),
            lambda: all(person.frames > seen for person in self.people),
        )


async def open_all(tables, opening=lambda table: table.open()):
    for start in range(0, len(tables), 10):
        await asyncio.gather(*map(opening, tables[start : start + 10]))
    return tables


async def play(tables, seconds, every=0.0):
    """Each table moves `every` so many seconds, or flat out. Returns each move's latency."""
    latencies, end = [], time.monotonic() + seconds

    async def keep_playing(table):
        due = time.monotonic() + random.random() * every
        while max(due, time.monotonic()) < end:
            await asyncio.sleep(due - time.monotonic())
            latencies.append(await table.move())
            due += every

    await asyncio.gather(*map(keep_playing, tables))
    return latencies
