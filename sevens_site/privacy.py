"""/privacy/: what this installation keeps."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from accounts import preferences
from accounts.cookies import COOKIE_PREFIX
from accounts.identity import GUEST_COOKIE
from accounts.private import private_page
from games.friends.views import TABLE_COOKIE
from games.home.views import CHOICES_COOKIE
from games.live.names import NAME_COOKIE
from games.tournaments import calling

COOKIES = [
    ([GUEST_COOKIE], _("Which guest you are, so that your seat and record stay yours.")),
    ([settings.SESSION_COOKIE_NAME], _("That you are logged in.")),
    ([settings.CSRF_COOKIE_NAME], _("Stops other sites from pressing buttons for you.")),
    ([NAME_COOKIE], _("The name that you last played under.")),
    ([CHOICES_COOKIE, TABLE_COOKIE], _("The rules that you last chose.")),
    ([calling.COOKIE], _("That you entered a tournament, so that any page can call you to it.")),
    ([COOKIE_PREFIX + name for name in preferences.CHOICES], _("Your settings at the table.")),
    ([settings.LANGUAGE_COOKIE_NAME], _("Your language.")),
    (["messages"], _("A note for the next page, such as “Saved”. It goes once it is shown.")),
]


@private_page
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "cookies": COOKIES,
        "operator": settings.SEVENS_OPERATOR,
        "contact": settings.SEVENS_CONTACT,
        "backup_days": settings.SEVENS_BACKUP_DAYS,
    }
    return render(request, "guide/privacy.html", context)
