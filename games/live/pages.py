"""Pages other than a table's that keep themselves current. A feature says how to draw each."""

import math
import time
import zlib
from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django_htmx.http import HttpResponseClientRefresh

from accounts.identity import identity_of, polled
from games.board.fragments import cached, render
from games.live.presenter import viewer_tag
from games.live.sockets import BEAT_SECONDS, SLOWEST_BEAT_SECONDS
from games.live.topics import Look


@dataclass(frozen=True)
class Page:
    """`draw` gets a `Look`, the key in the page's address, and the viewer's identity.

    It is called for each viewer, so it makes no query and builds the page from `part`s.
    """

    draw: Callable[[Look, str, str | None], SafeString]  # may raise Http404 or PermissionDenied
    is_urgent: bool = False  # someone is waiting on it for a game
    attend: Callable[[str, Collection[str]], object] | None = None  # each second: who has it open
    left: Callable[[str, str | None], object] | None = None  # when their last socket closes


kinds: dict[str, Page] = {}


@cached(1024)
def part(template: str, /, **context: Hashable) -> SafeString:
    """Like `fragment`, with a cache of its own, so that a crowd cannot push the tables' out."""
    return render(template, context)


def with_own_row(html: SafeString, row: int | None) -> SafeString:
    """Marks the viewer's row in a list that was drawn once for everyone."""
    start = f'<tr data-row="{row}"'
    return SafeString(html.replace(start, f'{start} aria-current="true"', 1))


def reloads_on(*facts: object) -> SafeString:
    """For facts that the rest of the page shows: it loads afresh when one of them changes."""
    return format_html('<i hidden data-reloads="{}"></i>', revision(repr(facts)))


def countdown(due: datetime) -> SafeString:
    """The seconds left. The page counts them down, so that nothing is sent each second."""
    left = max(0, math.ceil(due.timestamp() - time.time()))
    return format_html('<span data-ends="{}">{}</span>', f"{due.timestamp():.1f}", left)


def context(request: HttpRequest, kind: str, key: str = "all") -> dict[str, Any]:
    """For `live/part.html`, which holds the part of a page that changes."""
    # Afresh, since this visitor's own change may have been made by another process just now.
    html = _drawn(request, kind, key, Look(afresh=True))
    return {
        "live": {
            "html": wrapped(html, oob=False),
            "viewer": viewer_tag(identity_of(request)),
            "now": f"{time.time():.2f}",
            "beat": BEAT_SECONDS if kinds[kind].is_urgent else SLOWEST_BEAT_SECONDS,
            "state_url": reverse("live-state", args=[kind, key]),
            "socket_url": reverse("live-socket", urlconf="games.routing", args=[kind, key]),
        }
    }


def revision(html: str) -> str:
    return str(zlib.crc32(html.encode()))


def wrapped(html: SafeString, *, oob: bool = True) -> SafeString:
    swap = SafeString(' hx-swap-oob="patch"' if oob else "")
    whole = '<div id="live" data-drawn="{}" data-revision="{}"{}>{}</div>'
    return format_html(whole, time.time(), revision(html), swap, html)


@polled
def state(request: HttpRequest, kind: str, key: str) -> HttpResponse:
    """For pages without a socket."""
    if kind not in kinds:
        raise Http404
    identity = identity_of(request)
    if request.GET.get("viewer", viewer_tag(identity)) != viewer_tag(identity):
        return HttpResponseClientRefresh()  # someone logged in or out in another tab
    html, clock = _drawn(request, kind, key, Look()), {"Sevens-Time": f"{time.time():.2f}"}
    if request.GET.get("revision") == revision(html):
        return HttpResponse(status=204, headers=clock)
    return HttpResponse(wrapped(html), headers=clock)


def _drawn(request: HttpRequest, kind: str, key: str, look: Look) -> SafeString:
    page, identity = kinds[kind], identity_of(request)
    if page.attend and identity:
        page.attend(key, [identity])
    html = page.draw(look, key, identity)
    look.keep_for_a_while()
    return html
