"""The cache behind the rate limits, when servers share it."""

import logging
import time
from collections.abc import Callable
from typing import Any, ClassVar

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache, RedisCacheClient
from redis import RedisError

logger = logging.getLogger(__name__)

REST_SECONDS = 10  # after a failure, or every call would wait for its own time-out


def _or_locally(name: str) -> Callable[..., Any]:
    def method(self: "ForgivingRedisCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= ForgivingRedisCache.resting_until:
            try:
                return getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError as error:
                logger.warning("Redis is away, so this process counts limits alone: %s", error)
                ForgivingRedisCache.resting_until = time.monotonic() + REST_SECONDS
        return getattr(self.local, name)(*args, **kwargs)

    return method


class ForgivingRedisCache(RedisCache):
    """While Redis is away each process counts for itself, so people can still log in and play."""

    local = LocMemCache("without-redis", {"OPTIONS": {"MAX_ENTRIES": 50_000}})
    resting_until = 0.0
    _clients: ClassVar[dict[str, RedisCacheClient]] = {}

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        # Django makes a backend for each request. They share one client, and so its connections.
        self._cache: RedisCacheClient = self._clients.setdefault(server, self._cache)

    add = _or_locally("add")
    get = _or_locally("get")
    set = _or_locally("set")
    incr = _or_locally("incr")
    touch = _or_locally("touch")
    delete = _or_locally("delete")
