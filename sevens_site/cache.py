"""The cache behind the rate limits, when servers share it."""

from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError


def _or_locally(name: str) -> Callable[..., Any]:
    def method(self: "ForgivingRedisCache", *args: Any, **kwargs: Any) -> Any:
        try:
            return getattr(RedisCache, name)(self, *args, **kwargs)
        except RedisError:
            return getattr(self.local, name)(*args, **kwargs)

    return method


class ForgivingRedisCache(RedisCache):
    """While Redis is away each process counts for itself, so people can still log in and play."""

    local = LocMemCache("without-redis", {"OPTIONS": {"MAX_ENTRIES": 50_000}})

    add = _or_locally("add")
    get = _or_locally("get")
    set = _or_locally("set")
    incr = _or_locally("incr")
    touch = _or_locally("touch")
    delete = _or_locally("delete")
