"""Each kind of request has threads of its own, so that a slow kind cannot hold up a quick one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve

from games.capacity.background import READERS, WRITERS
from games.capacity.fair_pool import FairPool, Visitor
from sevens_site import errors, health

MOST_WAITING = 20  # of one browser's requests, in one lane


@dataclass
class Lane:
    name: str
    threads: int
    patience: float  # seconds until a request is given up, whatever holds it
    most_waiting: int = 200  # from one address
    apology: Callable[[HttpRequest], HttpResponse] = errors.unavailable

    def __post_init__(self) -> None:
        self.pool = FairPool(self.name, self.threads)

    def has_room(self, visitor: Visitor) -> bool:
        own, at_address = self.pool.backlog(visitor)
        return own < MOST_WAITING and at_address < self.most_waiting * settings.SEVENS_LIMIT_FACTOR


# When a whole class loads its pages at once, the last must wait its turn behind the moves.
PAGES = Lane("pages", READERS, 25)
# A table's page gives up after eight seconds, so it should hear why before that.
ACTIONS = Lane("actions", WRITERS, 7)
MOVES = Lane("moves", WRITERS, 7)
HEALTH = Lane("health", 2, 7, apology=health.stuck)
# A page waits five seconds for a poll, and a crowded server has used some of them already.
POLLS = Lane("table-polls", 1, 2.5), Lane("page-polls", 1, 2.5)
QUICK = MOVES, HEALTH, *POLLS  # over before a move would miss the interpreter
# Python runs one thread at a time, so more threads for these would only slow the moves.
HINTS = Lane("hints", 1, 25)
RECORDS = Lane("records", 2, 30)
REPLAYS = Lane("replays", 1, 60)
PASSWORDS = Lane("passwords", 1, 120)
MAIL = Lane("mail", 2, 60)
PICTURES = Lane("pictures", 1, 120, most_waiting=50)
WHOLE_ACCOUNTS = Lane("whole-accounts", 1, 600, most_waiting=50)
ADMIN = Lane("admin", 2, 600)

BY_ROUTE = {
    "table-move": MOVES,
    "table-state": POLLS[0],
    "live-state": POLLS[1],
    "tournament-call": POLLS[1],
    "place-waiting": POLLS[1],
    "healthz": HEALTH,
    "table-hint": HINTS,
    "replay-whose": HINTS,
    "puzzle-whose": HINTS,
    "puzzle": RECORDS,
    "replay-hard": REPLAYS,
    "history": RECORDS,
    "replay": RECORDS,
    "club-compare": RECORDS,
    "replay-find": RECORDS,
    "replay-review": RECORDS,
    "table-review": RECORDS,
    "replay-frames": REPLAYS,
    "replay-picture": REPLAYS,
    "link-picture": REPLAYS,
    "history-export": WHOLE_ACCOUNTS,
    "account-download": WHOLE_ACCOUNTS,
    "guest-download": WHOLE_ACCOUNTS,
}
# The forms themselves are ordinary pages.
POSTS_BY_ROUTE = {
    "account_signup": PASSWORDS,
    "account_login": PASSWORDS,
    "account_email": PASSWORDS,
    "account_change_password": PASSWORDS,
    "account_set_password": PASSWORDS,
    "account_reset_password_from_key": PASSWORDS,
    "account_reset_password": MAIL,
    "profile": PICTURES,
    "profile-picture": PICTURES,
    "replay-upload": REPLAYS,
    # Removing a person or a club takes longer the more games they have.
    "companions": RECORDS,
    "club-delete": RECORDS,
    "account-delete": WHOLE_ACCOUNTS,
    "guest-erase": WHOLE_ACCOUNTS,
}


@lru_cache(maxsize=512)
def route_of(path: str) -> str:
    """The name of the path's URL pattern. Unlike the path, it holds no secret key."""
    try:
        return resolve(path).view_name
    except Resolver404:
        return ""


def lane_for(method: str, route: str) -> Lane:
    if route.startswith("admin:"):
        return ADMIN
    if method == "POST" and route in POSTS_BY_ROUTE:
        return POSTS_BY_ROUTE[route]
    return BY_ROUTE.get(route, ACTIONS if method == "POST" else PAGES)
