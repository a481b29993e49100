"""Each route's limit by its name, read from the URL patterns that declare them."""

from collections.abc import Iterator

from django.urls import URLResolver, get_resolver

from accounts.limits import Limit, limit_on


def _declared(resolver: URLResolver, method: str) -> Iterator[tuple[str, Limit]]:
    for route in resolver.url_patterns:
        if isinstance(route, URLResolver):
            yield from _declared(route, method)
        elif route.name and (limit := limit_on(route.callback, method)):
            yield route.name, limit


BY_URL_NAME = dict(_declared(get_resolver(), "POST"))
READS_BY_URL_NAME = dict(_declared(get_resolver(), "GET"))
