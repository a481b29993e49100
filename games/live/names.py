"""The name to offer someone who is about to sit down."""

from urllib.parse import quote, unquote

from django.http import HttpRequest, HttpResponse

from accounts.identity import set_cookie

NAME_COOKIE = "sevens_name"


def account_name(request: HttpRequest) -> str:
    return request.user.name if request.user.is_authenticated else ""


def remembered_name(request: HttpRequest) -> str:
    return account_name(request) or unquote(request.COOKIES.get(NAME_COOKIE, ""))


def remember_name(response: HttpResponse, name: str) -> HttpResponse:
    if name:
        set_cookie(response, NAME_COOKIE, quote(name))
    return response
