"""How much one visitor, and one address, may ask for. An address may be a whole classroom."""

import math
import time
from collections import Counter
from ipaddress import ip_address, ip_network
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, parse_cookie

from accounts.identity import GUEST_COOKIE, identity_of
from accounts.limits import Limit
from games.capacity.fair_pool import Visitor

WINDOW_SECONDS = 60
TABLES = Limit("tables", 60, 600)
REVIEWS = Limit("reviews", 20, 200)
HINTS = Limit("hints", 60, 1200)
REPLAYS = Limit("replays", 60, 600)
CODES = Limit("codes", 10, 400)  # a class of 120 may each mistype it twice
GROUPS = Limit("clubs", 30, 600)  # making or joining one, or a tournament
SOCKETS = Limit("sockets", 20, 600)  # open at once, in each process

_sockets: Counter[str] = Counter()  # touched only on the loop


def spend(request: HttpRequest, limit: Limit) -> int:
    """Count one use. Returns the seconds to wait if that was one too many, and otherwise 0."""
    address = visitor_of(request).address
    now = time.time()
    # Count the visitor first, so that one who is refused does not use up their classmates' share.
    for who, most in _allowances(limit, identity_of(request), address).items():
        key = f"limit:{limit.name}:{who}"
        if cache.get(f"{key}:ends", now) > now + 2 * WINDOW_SECONDS:  # the clock was set back
            cache.delete(f"{key}:ends")
            cache.delete(key)
        cache.add(f"{key}:ends", now + WINDOW_SECONDS, WINDOW_SECONDS)
        cache.add(key, 0, WINDOW_SECONDS)
        try:
            used = cache.incr(key)
        except ValueError:  # the window ended just now
            continue
        if used == 1:  # Redis makes a key that never expires if the window ended during `incr`
            cache.touch(key, WINDOW_SECONDS)
        if used > most:
            return max(1, math.ceil(cache.get(f"{key}:ends", now) - now))
    return 0


def open_socket(scope: Any, identity: str | None) -> list[str] | None:
    """Whom the socket counts against, for `close_socket`; None if it is one too many."""
    allowances = _allowances(SOCKETS, identity, visitor_in(scope).address)
    if any(_sockets[who] >= most for who, most in allowances.items()):
        return None
    _sockets.update(list(allowances))
    return list(allowances)


def close_socket(counted: list[str]) -> None:
    for who in counted:
        _sockets[who] -= 1
        if not _sockets[who]:
            del _sockets[who]


def visitor_of(request: HttpRequest) -> Visitor:
    address = client_address(
        request.META.get("REMOTE_ADDR", ""), request.headers.get("X-Forwarded-For", "")
    )
    return Visitor(address, identity_of(request) or "")


def visitor_in(scope: Any) -> Visitor:
    """From the headers alone, for the event loop, which cannot look up a session."""

    def header(name: bytes, joint: bytes) -> str:
        return joint.join(text for key, text in scope["headers"] if key == name).decode("latin-1")

    address = client_address((scope.get("client") or [""])[0], header(b"x-forwarded-for", b","))
    # Everyone gets this cookie with their first page. Without it, each connection counts alone.
    cookie = parse_cookie(header(b"cookie", b"; ")).get(GUEST_COOKIE)
    return Visitor(address, cookie or str(scope.get("client")))


def client_address(peer: str, forwarded_for: str) -> str:
    """Each of our own proxies appends one entry; anything before those is the client's word."""
    hops = [*filter(None, map(str.strip, forwarded_for.split(","))), peer]
    try:
        return _subscriber(hops[max(0, len(hops) - 1 - settings.SEVENS_PROXIES)])
    except ValueError:
        return peer


def _subscriber(text: str) -> str:
    address = ip_address(text)
    if address.version == 4:
        return str(address)
    # One IPv6 subscriber has a whole /64.
    return str(address.ipv4_mapped or ip_network((address, 64), strict=False))


def _allowances(limit: Limit, identity: str | None, address: str) -> dict[str, float]:
    visitor = {identity: limit.per_visitor} if identity else {}
    return visitor | {address: limit.per_address * settings.SEVENS_LIMIT_FACTOR}
