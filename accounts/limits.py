"""Says, beside a route, how often it may be asked for. `games.capacity.limits` counts."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponseBase

View = Callable[..., HttpResponseBase]


class Limit(NamedTuple):
    name: str
    per_visitor: int
    per_address: int


CHANGES = Limit("changes", 120, 6000)  # for every route that writes and names no other
UPLOADS = Limit("uploads", 40, 300)
DOWNLOADS = Limit("downloads", 10, 100)


def limited(
    view: View,
    writes: Limit | None = CHANGES,
    *,
    reads: Limit | None = None,
    unless: Callable[[HttpRequest], bool] | None = None,
) -> View:
    """Give `reads` only to the few routes that are costly merely to read.

    `unless` may let a request through that is over the limit.
    """
    return marked(view, writes=writes, reads=reads, unless=unless)


def marked(view: View, **marks: object) -> View:
    """A copy, since another route may have the same view."""

    @wraps(view)
    def copy(*args: Any, **kwargs: Any) -> HttpResponseBase:
        return view(*args, **kwargs)

    vars(copy).update(marks)
    return copy


def unlimited(view: View) -> View:
    return limited(view, None)


def limit_on(view: View, method: str | None) -> Limit | None:
    if method in ("GET", "HEAD", "OPTIONS"):
        return getattr(view, "reads", None)
    return getattr(view, "writes", CHANGES)
