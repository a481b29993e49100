"""Says, beside a route, whose threads answer it, so that a slow kind cannot hold up a quick one."""

from collections.abc import Callable
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse

from accounts.limits import View, marked

MOST_BYTES = 64 * 1024  # in a request's body, unless its route says otherwise


@dataclass(eq=False)
class Lane:
    name: str
    threads: int
    patience: float  # seconds until a request is given up, whatever holds it
    most_waiting: int = 200  # from one address
    apology: Callable[[HttpRequest], HttpResponse] | None = None  # in place of the usual 503


# Python runs one thread at a time, so more threads for these would only slow the moves.
PASSWORDS = Lane("passwords", 1, 120)
# Pictures, mail and whole accounts. One picture may take a gigabyte, so they go one at a time.
SLOW = Lane("slow", 1, 600, most_waiting=50)


def in_lane(view: View, lane: Lane) -> View:
    return marked(view, lane=lane, posts_lane=lane)


def posts_in_lane(view: View, lane: Lane, *, most_bytes: int = MOST_BYTES) -> View:
    """For a form that is an ordinary page until it is sent."""
    return marked(view, posts_lane=lane, most_bytes=most_bytes)
