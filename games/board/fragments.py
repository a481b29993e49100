"""Whole pieces of markup, kept by their inputs, since most of a table is the same after a move."""

from collections.abc import Callable, Hashable, Iterable
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

P = ParamSpec("P")
T = TypeVar("T")

_language = ContextVar("language", default="")


def cached(most: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """An `lru_cache` that also tells languages apart. It is off while templates are edited."""

    def decorate(draw: Callable[P, T]) -> Callable[P, T]:
        @lru_cache(most)
        def in_language(language: str, *args: Any, **kwargs: Any) -> T:
            return draw(*args, **kwargs)

        @wraps(draw)
        def lookup(*args: Any, **kwargs: Any) -> T:
            if language := _language.get():
                return in_language(language, *args, **kwargs)
            # Asking Django costs more than a lookup, so nested fragments reuse the answer.
            token = _language.set(get_language() or settings.LANGUAGE_CODE)
            try:
                return in_language(_language.get(), *args, **kwargs)
            finally:
                _language.reset(token)

        return draw if settings.DEBUG else lookup

    return decorate


def render(template: str, context: dict[str, Any]) -> SafeString:
    return SafeString(render_to_string(template, context).strip())


@cached(4096)
def fragment(template: str, /, **context: Hashable) -> SafeString:
    return render(template, context)


def joined(fragments: Iterable[str]) -> SafeString:
    return SafeString("".join(fragments))
