"""An organiser's choices, and the code that a player types."""

import unicodedata
from typing import Any

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.friends.forms import NameForm, TitleField
from games.models import Tournament
from games.tables.forms import MatchForm
from games.words.rule_words import PRESET_WORDS

ROUNDS, TIMERS = range(1, 8), (20, 40, 60)


class TournamentForm(MatchForm):
    players = length = None  # type: ignore[assignment]
    title = TitleField(label=_("The tournament’s name, if you like"), required=False)
    rounds = forms.TypedChoiceField(
        label=_("Rounds"),
        choices=[(count, str(count)) for count in ROUNDS],
        coerce=int,
        initial=3,
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": _("A tournament has 1 to 7 rounds.")},
    )
    timer = forms.TypedChoiceField(
        label=_("Turn timer"),
        choices=list(zip(TIMERS, (_("20 s"), _("40 s"), _("60 s")), strict=True)),
        coerce=int,
        initial=20,
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": _("The timer can be 20, 40 or 60 seconds.")},
    )

    def summary(self) -> dict[str, dict[str, Any]]:
        return {
            "rounds": {
                str(n): ngettext("%(count)s round", "%(count)s rounds", n) % {"count": n}
                for n in ROUNDS
            },
            "preset": {key: preset.name for key, preset in PRESET_WORDS.items()},
            "timer": {str(n): gettext("%(timer)s s a turn") % {"timer": n} for n in TIMERS},
        }

    def columns(self) -> dict[str, Any]:
        chosen = {name: self.cleaned_data[name] for name in ("rounds", "timer")}
        return chosen | {"name": self.cleaned_data["title"], "rules": self.rules().as_dict()}


class CodeForm(NameForm):
    code = forms.CharField(
        label=_("Code"),
        max_length=30,
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off", "autofocus": True}),
    )

    def clean_code(self) -> Tournament:
        """Spaces, dashes and the wide digits of a Japanese keyboard are all as good."""
        digits = (unicodedata.decimal(sign, None) for sign in self.cleaned_data["code"])
        code = "".join(str(digit) for digit in digits if digit is not None)
        if tournament := Tournament.objects.exclude(code="").filter(code=code).first():
            return tournament
        raise forms.ValidationError(
            _("No tournament has that code. It is six digits, and stops working at the end.")
        )
