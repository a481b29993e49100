"""The name to offer someone who is about to sit down."""

from urllib.parse import quote, unquote

from django.http import HttpRequest, HttpResponse

from accounts.identity import identity_of, set_cookie
from accounts.models import Player

NAME_COOKIE = "sevens_name"


def account_name(request: HttpRequest) -> str:
    return request.user.name if request.user.is_authenticated else ""


def remembered_name(request: HttpRequest) -> str:
    """One that staff gave replaces the cookie's, even if they have lifted their hold since."""
    if player := Player.objects.filter(identity=identity_of(request)).exclude(name="").first():
        request.COOKIES[NAME_COOKIE] = quote(player.name)  # which the page renews in the browser
        if not player.name_is_held:
            Player.objects.filter(pk=player.pk, name_is_held=False).update(name="")
    return account_name(request) or unquote(request.COOKIES.get(NAME_COOKIE, ""))


def remember_name(response: HttpResponse, name: str) -> HttpResponse:
    if name:
        set_cookie(response, NAME_COOKIE, quote(name))
    return response
