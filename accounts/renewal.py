"""Each page that a visitor opens starts the year of their cookies, and of their log-in, again."""

import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from accounts import preferences
from accounts.cookies import COOKIE_PREFIX, YEAR
from accounts.sessions import SessionStore

_OURS = re.compile(f"{COOKIE_PREFIX}[a-z_]+|{settings.LANGUAGE_COOKIE_NAME}")
_ROOM = 3000  # bytes; by default nginx refuses a reply with over 4 KB of headers
_ATTRIBUTES = 120


def renew(request: HttpRequest, response: HttpResponse) -> None:
    """Not for a poll or a download: a late reply would bring back what has changed since."""
    is_page = response.get("Content-Type", "").startswith("text/html")
    is_poll = hasattr(request, "is_poll") or "HX-Request" in request.headers
    if request.method != "GET" or is_poll or not is_page:
        return
    kept = {name: value for name, value in request.COOKIES.items() if _OURS.fullmatch(name)}
    session = request.session
    if isinstance(session, SessionStore) and session.renew():
        kept[settings.SESSION_COOKIE_NAME] = str(session.session_key)
    room = _ROOM
    for name, value in sorted(kept.items(), key=lambda cookie: len(cookie[1])):
        room -= len(name) + len(value) + _ATTRIBUTES
        is_plain = value.isascii() and value.isprintable()
        if value and is_plain and room >= 0 and name not in response.cookies:
            response.set_cookie(
                name,
                value,
                max_age=YEAR,
                httponly=name.removeprefix(COOKIE_PREFIX) not in preferences.CHOICES,
                samesite="Lax",
                secure=settings.SESSION_COOKIE_SECURE,
            )
