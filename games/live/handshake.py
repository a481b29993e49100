"""Who is at the other end of a socket, and what language they read."""

from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest, QueryDict
from django.utils import translation

from accounts.identity import identify


def identity_in(cookies: dict[str, str]) -> str | None:
    """As for a request. Channels' own lookup would queue on the one thread that consumers share."""
    request = HttpRequest()
    store = import_module(settings.SESSION_ENGINE).SessionStore
    request.session = store(cookies.get(settings.SESSION_COOKIE_NAME))
    return identify(get_user(request), cookies)


def language_in(scope: Any) -> str:
    """As for a request: the switch's cookie, or else what the browser asks for.

    A browser need not send Accept-Language with a socket, so the page names its own language too.
    """
    request = HttpRequest()
    request.COOKIES = scope["cookies"]
    accepted = dict(scope["headers"]).get(b"accept-language", b"")
    of_page = QueryDict(scope["query_string"]).get("language")
    request.META["HTTP_ACCEPT_LANGUAGE"] = of_page or accepted.decode("latin-1")
    return translation.get_language_from_request(request)
