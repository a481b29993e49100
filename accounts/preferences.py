"""How a player likes the table. An account stores these, and a guest has them in cookies."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from django.conf import settings
from django.db import models, transaction
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.cookies import COOKIE_PREFIX, YEAR
from accounts.models import User


class Pace(models.TextChoices):
    SLOW = "slow", _("Slow")
    NORMAL = "normal", pgettext_lazy("pace", "Normal")
    FAST = "fast", _("Fast")


SWITCHES = {
    "sound": _("Sound"),
    "four_colours": _("Four-colour deck"),
    "large_print": _("Large print"),
    "one_tap": _("One tap plays a card"),
    "auto_pass": _("Pass for me when stuck, if passes are free"),
    "vibrate": _("Vibrate on my turn"),
}
CHOICES = {**{name: ["on", "off"] for name in SWITCHES}, "pace": Pace.values}


@dataclass(frozen=True)
class Preferences:
    sound: bool
    four_colours: bool
    pace: str
    large_print: bool = False
    one_tap: bool = False
    auto_pass: bool = False
    vibrate: bool = False

    @classmethod
    def read(cls, stored: Mapping[str, object]) -> Self:
        chosen = valid(stored)
        switches = {name: chosen.get(name) == "on" for name in SWITCHES}
        return cls(pace=chosen.get("pace", Pace.NORMAL), **switches)

    def switches(self) -> dict[str, dict[str, object]]:
        return {
            name: {"name": name, "label": label, "on": getattr(self, name)}
            for name, label in SWITCHES.items()
        }


def valid(given: Mapping[str, object]) -> dict[str, str]:
    return {name: str(given[name]) for name in CHOICES if given.get(name) in CHOICES[name]}


def in_cookies(request: HttpRequest) -> dict[str, str]:
    return valid({name: request.COOKIES.get(COOKIE_PREFIX + name) for name in CHOICES})


def preferences_of(request: HttpRequest) -> Preferences:
    user = request.user
    return Preferences.read(user.preferences if user.is_authenticated else in_cookies(request))


@transaction.atomic
def save(user: User, changes: Mapping[str, str]) -> None:
    """Change only these, whatever another tab has saved meanwhile."""
    row = User.objects.filter(pk=user.pk)
    user.preferences = row.select_for_update().get().preferences | dict(changes)
    row.update(preferences=user.preferences)


def save_in_cookies(response: HttpResponse, changes: Mapping[str, str]) -> None:
    """Safari drops a cookie after seven days if a script wrote it last."""
    secure = settings.SESSION_COOKIE_SECURE
    for name, value in changes.items():
        response.set_cookie(COOKIE_PREFIX + name, value, YEAR, samesite="Lax", secure=secure)


def context(request: HttpRequest) -> dict[str, Any]:
    return {"preferences": preferences_of(request)}
