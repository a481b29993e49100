"""Pages other than a table's that keep themselves current. A feature says how to draw each."""

import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.identity import identity_of
from games.live import broadcast
from games.live.presenter import viewer_tag
from games.sharing import background

HOME = "home"  # the topic of whatever any visitor's home page shows


@dataclass(frozen=True)
class Page:
    """Each function gets the key in the page's address, and the viewer's identity."""

    draw: Callable[[str, str | None], SafeString]  # may raise Http404 or PermissionDenied
    topics: Callable[[str, str | None], Collection[str]] = lambda key, identity: ()
    every: float | None = None  # seconds after which it is drawn again anyway
    left: Callable[[str, str | None], object] | None = None  # when a socket closes


kinds: dict[str, Page] = {}


def changed(topic: str) -> None:
    """Have the pages about this drawn again, in every process, after any transaction."""
    transaction.on_commit(lambda: background.soon(broadcast.announce_topic, topic))


def context(request: HttpRequest, kind: str, key: str = "all") -> dict[str, Any]:
    """For `live/part.html`, which holds the part of a page that changes."""
    identity = identity_of(request)
    return {
        "live": {
            "html": wrapped(kinds[kind].draw(key, identity), oob=False),
            "viewer": viewer_tag(identity),
            "state_url": reverse("live-state", args=[kind, key]),
            "socket_url": reverse("live-socket", urlconf="games.routing", args=[kind, key]),
        }
    }


def wrapped(html: SafeString, *, oob: bool = True) -> SafeString:
    swap = SafeString(' hx-swap-oob="patch"' if oob else "")
    return format_html('<div id="live" data-drawn="{}"{}>{}</div>', time.time(), swap, html)


@never_cache
@require_safe
def state(request: HttpRequest, kind: str, key: str) -> HttpResponse:
    """For pages without a socket, and a safety net for those with one."""
    if kind not in kinds:
        raise Http404
    identity = identity_of(request)
    if request.GET.get("viewer", viewer_tag(identity)) != viewer_tag(identity):
        return HttpResponseClientRefresh()  # someone logged in or out in another tab
    return HttpResponse(wrapped(kinds[kind].draw(key, identity)))
