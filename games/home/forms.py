"""The choices for a game against the computer."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.ratings.forms import RatedForm
from games.words import LEVEL_NAMES


class StartForm(RatedForm):
    with_cpus = True
    level = forms.ChoiceField(
        label=_("Computer level"),
        choices=list(LEVEL_NAMES.items()),
        initial="easy",
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": _("Choose one of the listed levels.")},
    )

    def summary(self) -> dict[str, dict[str, Any]]:
        """The length is left out, since its own choice is in sight."""
        rest = super().summary()
        del rest["length"]
        return {"players": rest.pop("players"), "level": LEVEL_NAMES, **rest}
