"""What Daphne lets in: no body over its route's limit, and no more connections than fit.

Daphne reads a whole request before the application hears of it, so this cannot be middleware.
"""

import logging
import random
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any
from urllib.parse import unquote
from weakref import WeakSet

import daphne.server
from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketFactory, WebSocketProtocol
from django.http import HttpRequest, HttpResponse

from accounts.lanes import MOST_BYTES
from games.capacity.lanes import POLLS
from games.live.sockets import SLOWEST_BEAT_SECONDS
from sevens_site import errors
from sevens_site.serving.routes import Route, route_of

logger = logging.getLogger(__name__)

LEAST_CHUNK = 64  # what a piece of a body counts as: tiny ones cost more than their size
LINGER_SECONDS = 5
PING_SECONDS, SLOW_PING_SECONDS = 10, 40
# A crowd that reconnects is let in this many at a time, so that each is served before it gives up.
# Polls get only what room the sockets leave, since a page stops polling once it has a socket.
MOST_OPENING, MOST_POLLS = 128, 32
_TRY_AGAIN = (
    b"HTTP/1.1 503 Busy\r\nRetry-After: 1\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
)

MOST_FILES = 65_536
MACOS_MOST_FILES = 10_240
WINDOWS_MOST_SOCKETS = 512  # select() can watch no more
OTHER_FILES = 100  # databases, uploads and static files
# How full the server is when it stops keeping connections, taking sockets, and answering.
NO_KEEP_ALIVE, NO_SOCKETS, NO_REQUESTS = 0.3, 0.7, 0.9


def install() -> None:
    """Daphne has no setting for its factory. This holds for `runserver` and `daphne` too."""
    daphne.server.HTTPFactory = _Factory
    daphne.server.WebSocketFactory = _SocketFactory


@cache
def most_connections() -> int:
    """Raises this process's limit on open files as far as the system allows."""
    if sys.platform == "win32":
        return WINDOWS_MOST_SOCKETS - OTHER_FILES
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in sorted({MOST_FILES, MACOS_MOST_FILES, hard}):
        if soft < wanted <= MOST_FILES:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                soft = wanted
    return max(soft - OTHER_FILES, soft // 2)


_opening, _polls = WeakSet["_Socket"](), WeakSet["_Request"]()


class _Factory(HTTPFactory):
    def buildProtocol(self, addr: Any) -> Any:
        if self.fullness() >= 1:
            return None  # closes it at once
        protocol = super().buildProtocol(addr)
        protocol.requestFactory = _Request
        return protocol

    def log(self, request: Any) -> None:
        """Twisted would word a line for each request, which nothing reads."""

    def fullness(self) -> float:
        # `getReaders` would copy thousands of connections for every request.
        return len(self.reactor._readers) / most_connections()


class _Socket(WebSocketProtocol):
    def onConnect(self, request: Any) -> Any:
        """A phone that drops off the network says no goodbye; unanswered pings find it out.

        Daphne's own pings go out in one sweep, which for 2,000 sockets stalls every table for
        over 0.1 s. So each socket keeps its own time.
        """
        is_slow = request.params.get("beats") == [str(SLOWEST_BEAT_SECONDS)]
        seconds = SLOW_PING_SECONDS if is_slow else PING_SECONDS
        self.autoPingInterval = seconds * random.uniform(0.7, 1.1)
        self.failByDrop = False  # or a frame that is too large would get no close code
        _opening.add(self)
        return super().onConnect(request)

    def onOpen(self) -> None:
        _opening.discard(self)
        super().onOpen()

    def onClose(self, *how: Any) -> None:
        _opening.discard(self)
        super().onClose(*how)


class _SocketFactory(WebSocketFactory):
    protocol = _Socket


class _Request(WebRequest):
    received = 0
    refused = False

    def __init__(self, *args: Any) -> None:
        # Twisted would parse forms on the event loop, and Django parses them again anyway.
        super().__init__(*args, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        """The headers have arrived. A chunked body has no length."""
        super().gotLength(length)
        fullness = self.channel.factory.fullness()
        is_socket = self.requestHeaders.hasHeader(b"Upgrade")
        if fullness > (NO_SOCKETS if is_socket else NO_REQUESTS):
            logger.warning("Refusing visitors near the limit of %d connections", most_connections())
            self._refuse(errors.full)
        elif self._must_try_again(is_socket):
            self.refused = True
            self.transport.write(_TRY_AGAIN)
        elif length and self._is_too_much(length):
            self._refuse(errors.too_large)
        elif fullness > NO_KEEP_ALIVE and not is_socket:
            self.channel.persistent = False
            self.setHeader(b"Connection", b"close")

    def handleContentChunk(self, data: bytes) -> None:
        if self.refused:
            return
        self.received += max(len(data), LEAST_CHUNK)
        if self._is_too_much(self.received):
            self._refuse(errors.too_large)
        else:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: bytes) -> None:
        if self.refused:
            self.transport.loseConnection()
        else:
            super().requestReceived(*request_line)

    def _must_try_again(self, is_socket: bool) -> bool:
        if is_socket:
            return len(_opening) >= MOST_OPENING
        if self._route().lane is not POLLS:
            return False
        if len(_opening) + len(_polls) >= MOST_POLLS:
            return True
        _polls.add(self)
        self.notifyFinish().addBoth(lambda _: _polls.discard(self))
        return False

    def _is_too_much(self, size: int) -> bool:
        return size > MOST_BYTES and size > self._route().most_bytes

    def _route(self) -> Route:
        # The request is told its path only after the body.
        return route_of(unquote(self.channel._path.partition(b"?")[0].decode("latin-1")))

    def _refuse(self, page: Callable[[HttpRequest], HttpResponse]) -> None:
        self.refused = True
        headers = [(name, values[0]) for name, values in self.requestHeaders.getAllRawHeaders()]
        response = errors.without_a_view(page, headers)
        response["Connection"] = "close"
        status = f"HTTP/1.1 {response.status_code} {response.reason_phrase}\r\n"
        self.transport.write(status.encode() + response.serialize())
        self.requestHeaders.removeHeader(b"Expect")  # or Twisted would ask for the body
        # Hanging up on a client that is still sending would lose it the reply, so the rest of
        # the body is thrown away for a while.
        self.channel.dataReceived = lambda data: None
        self.channel.callLater(LINGER_SECONDS, self.transport.loseConnection)
