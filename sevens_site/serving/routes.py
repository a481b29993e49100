"""What a path's route says about serving it, read before Django has the request."""

from functools import lru_cache
from typing import NamedTuple

from django.urls import Resolver404, resolve

from accounts.lanes import MOST_BYTES, SLOW, Lane
from games.capacity.lanes import ACTIONS, PAGES, RECORDS


class Route(NamedTuple):
    name: str = ""  # unlike the path, it holds no secret key
    lane: Lane = PAGES
    posts_lane: Lane = ACTIONS
    most_bytes: int = MOST_BYTES


@lru_cache(512)  # the event loop asks again for each piece of a large body
def route_of(path: str) -> Route:
    try:
        match = resolve(path)
    except Resolver404:
        return Route()
    if match.namespace == "admin":  # Django writes these routes
        return Route(match.view_name, RECORDS, SLOW)
    said = {name: value for name, value in vars(match.func).items() if name in Route._fields}
    return Route(match.view_name, **said)
