"""Sound, deck and pace. An account stores them; a guest's page keeps them in cookies."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from django.db import models, transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.identity import COOKIE_PREFIX
from accounts.models import User


class Pace(models.TextChoices):
    SLOW = "slow", _("Slow")
    NORMAL = "normal", pgettext_lazy("pace", "Normal")
    FAST = "fast", _("Fast")


CHOICES = {"sound": ["on", "off"], "four_colours": ["on", "off"], "pace": Pace.values}


@dataclass(frozen=True)
class Preferences:
    sound: bool
    four_colours: bool
    pace: str

    @classmethod
    def read(cls, stored: Mapping[str, object]) -> Self:
        chosen = valid(stored)
        return cls(
            sound=chosen.get("sound") == "on",
            four_colours=chosen.get("four_colours") == "on",
            pace=chosen.get("pace", Pace.NORMAL),
        )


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


def context(request: HttpRequest) -> dict[str, Any]:
    return {"preferences": preferences_of(request)}
