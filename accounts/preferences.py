"""Sound, deck and pace. The page's script keeps them in cookies."""

from dataclasses import dataclass
from typing import Any

from django.db import models
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy


class Pace(models.TextChoices):
    SLOW = "slow", _("Slow")
    NORMAL = "normal", pgettext_lazy("pace", "Normal")
    FAST = "fast", _("Fast")


@dataclass(frozen=True)
class Preferences:
    sound: bool
    four_colours: bool
    pace: str


def preferences_of(request: HttpRequest) -> Preferences:
    cookies = request.COOKIES
    pace = cookies.get("sevens_pace", "")
    return Preferences(
        sound=cookies.get("sevens_sound") == "on",
        four_colours=cookies.get("sevens_four_colours") == "on",
        pace=pace if pace in Pace.values else Pace.NORMAL,
    )


def context(request: HttpRequest) -> dict[str, Any]:
    return {"preferences": preferences_of(request)}
