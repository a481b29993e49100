"""Templates rendered once and reused, since most of a table is the same after a move."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from html import escape
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.safestring import SafeString
from django.utils.translation import get_language

_GAP = "\0"  # around a gap's name; no name or message can hold one
_escaped = lru_cache(maxsize=4096)(escape)

_language: ContextVar[str] = ContextVar("language", default="")


def language() -> str:
    return _language.get() or get_language() or settings.LANGUAGE_CODE


@contextmanager
def in_one_language() -> Iterator[None]:
    """Asking Django for the language costs more than looking a fragment up."""
    token = _language.set(language())
    try:
        yield
    finally:
        _language.reset(token)


def gettext(message: str) -> str:
    """For the messages of every update."""
    return _translated(language(), message)


def render(template: str, context: dict[str, Any]) -> SafeString:
    """Without the template's indentation, which would be a third of every update."""
    lines = render_to_string(template, context).split("\n")
    return SafeString(" ".join(filter(None, map(str.strip, lines))))


def fragment(template: str, **context: Hashable) -> SafeString:
    if settings.DEBUG:  # so that edited templates show at once
        return render(template, context)
    return _fragment(template, language(), *context.items())


def stencil(template: str, gaps: Mapping[str, object], **context: Hashable) -> SafeString:
    """A fragment with gaps, for values that change with every move or every table.

    The template may print a gap's value or test whether it is empty, and nothing else.
    """
    filled = tuple([name for name, value in gaps.items() if value or value == 0])
    cut = _cut.__wrapped__ if settings.DEBUG else _cut
    parts = list(cut(template, language(), filled, *context.items()))
    parts[1::2] = [
        value if isinstance(value, SafeString) else _escaped(str(value))
        for value in map(gaps.__getitem__, parts[1::2])
    ]
    return SafeString("".join(parts))


def joined(fragments: Iterable[SafeString]) -> SafeString:
    return SafeString("".join(fragments))


@lru_cache(maxsize=1024)
def _translated(language: str, message: str) -> str:
    return translation.gettext(message)


@lru_cache(maxsize=4096)
def _fragment(template: str, language: str, *context: tuple[str, Hashable]) -> SafeString:
    return render(template, dict(context))


@lru_cache(maxsize=4096)
def _cut(
    template: str, language: str, gaps: tuple[str, ...], *context: tuple[str, Hashable]
) -> tuple[str, ...]:
    """Text and the names of gaps, by turns."""
    marks = {name: f"{_GAP}{name}{_GAP}" for name in gaps}
    return tuple(render(template, dict(context) | marks).split(_GAP))
