"""Who is at the browser: `user:<id>`, or `guest:<hash of their cookie>`.

A guest gets the cookie with their first page, but a database row only with their first seat.
"""

import hashlib
import re
import secrets
from collections.abc import Callable, Mapping
from functools import wraps

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse

from accounts import renewal
from accounts.cookies import COOKIE_PREFIX, YEAR
from accounts.models import Owner, Player, User
from accounts.private import private_page

GUEST_COOKIE = "sevens_guest"
_TOKEN = re.compile(r"[\w-]{32}", re.ASCII)

View = Callable[[HttpRequest], HttpResponse]


def identify(user: AbstractBaseUser | AnonymousUser, cookies: Mapping[str, str]) -> str | None:
    return f"user:{user.pk}" if user.is_authenticated else guest_identity(cookies)


def is_guest(identity: str | None) -> bool:
    return not (identity or "").startswith("user:")


def guest_identity(cookies: Mapping[str, str]) -> str | None:
    token = cookies.get(GUEST_COOKIE, "")
    # Hashed, so that a copy of the database holds nobody's cookie.
    return f"guest:{hashlib.sha256(token.encode()).hexdigest()}" if _TOKEN.match(token) else None


def identity_of(request: HttpRequest) -> str | None:
    return identify(request.user, request.COOKIES)


def player_of(request: HttpRequest) -> Player:
    """The visitor's row, made on first need."""
    if request.user.is_authenticated:
        return player_for(request.user)
    return Player.objects.get_or_create(identity=identity_of(request))[0]


def player_for(user: User) -> Player:
    return Player.objects.get_or_create(identity=identify(user, {}), defaults={"user": user})[0]


def identity_for(owner: Owner) -> str | None:
    return owner.identity if isinstance(owner, Player) else identify(owner, {})


def players_of(user: Owner) -> list[Player]:
    """Their companions, and then their own."""
    me = identity_for(user)
    return [*Player.objects.filter(keeper__identity=me), *Player.objects.filter(identity=me)]


def unreachable_identity() -> str:
    """For a player whom no cookie stands for."""
    return f"guest:{secrets.token_hex(32)}"


def start_new_guest(request: HttpRequest) -> None:
    request.COOKIES[GUEST_COOKIE] = secrets.token_urlsafe(24)


def forget_visitor(request: HttpRequest) -> None:
    """Leave nothing for the next person at this browser. The middleware tells the browser."""
    for name in list(request.COOKIES):
        if name.startswith(COOKIE_PREFIX):
            del request.COOKIES[name]
    start_new_guest(request)


def set_cookie(response: HttpResponse, name: str, value: str) -> None:
    """A cookie that only the server reads, kept for a year."""
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, max_age=YEAR, httponly=True, samesite="Lax", secure=secure)


def polled(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For what a page asks by itself. Safari at times leaves the cookies out of such a request."""

    @wraps(view)
    def poll(request: HttpRequest, **parts: str) -> HttpResponse:
        has_lost_cookies = "viewer" in request.GET and not request.headers.get("Cookie")
        response = HttpResponse(status=204) if has_lost_cookies else view(request, **parts)
        vars(request)["is_poll"] = True
        return response

    return private_page(poll)


def _is_in_the_background(request: HttpRequest) -> bool:
    is_script = request.headers.get("Sec-Fetch-Mode", "navigate") != "navigate"
    is_script = is_script or "HX-Request" in request.headers
    return hasattr(request, "is_poll") or (request.method == "GET" and is_script)


def guest_cookie(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        sent = request.COOKIES.get(GUEST_COOKIE, "")
        if not _TOKEN.fullmatch(sent):
            start_new_guest(request)
        names = set(request.COOKIES)
        response = get_response(request)
        for forgotten in names - set(request.COOKIES):
            response.delete_cookie(forgotten, samesite="Lax")
        token = request.COOKIES[GUEST_COOKIE]
        # A refused request sets nothing: another site's form arrives without our cookies, and
        # must not replace them. Nor does a public file, which a browser asks for without them.
        may_set = response.status_code < 400 and "public" not in response.get("Cache-Control", "")
        # A guest is made only on a navigation, since a poll may just have lost its cookies.
        if may_set and (sent or not _is_in_the_background(request)):
            if token != sent:
                set_cookie(response, GUEST_COOKIE, token)
            renewal.renew(request, response)
        return response

    return middleware
