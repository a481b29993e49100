"""Decorators for pages about their visitor, which no cache or Back button may keep."""

from collections.abc import Callable
from typing import TypeVar

from django.http import HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

V = TypeVar("V", bound=Callable[..., HttpResponse])


def private_page(view: V) -> V:
    return never_cache(require_safe(view))


def private_form(view: V) -> V:
    """A page that is also posted to."""
    return never_cache(require_http_methods(["GET", "HEAD", "POST"])(view))
