"""Small templates rendered once and reused, since most of a table is the same after a move."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

_INDENT = re.compile(r"\s*\n\s*")


def render(template: str, context: dict[str, Any]) -> SafeString:
    """Without the template's indentation, which would be a third of every update."""
    return mark_safe(_INDENT.sub(" ", render_to_string(template, context)).strip())


def fragment(template: str, **context: Hashable) -> SafeString:
    if settings.DEBUG:  # so that edited templates show at once
        return render(template, context)
    return _cached(template, get_language(), *context.items())


def joined(fragments: Iterable[SafeString]) -> SafeString:
    return mark_safe("".join(fragments))


@lru_cache(maxsize=8192)
def _cached(template: str, language: str, *context: tuple[str, Hashable]) -> SafeString:
    return render(template, dict(context))
