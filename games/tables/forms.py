"""The choices made before a game."""

from collections.abc import Collection
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.identity import set_cookie
from games import words
from games.words.rule_words import CUSTOM, OPTION_WORDS, PRESET_WORDS
from rules_engine import Rules
from rules_engine.rules import MAX_PLAYERS, MIN_PLAYERS, OPTIONS
from rules_engine.scoring import MATCH_LENGTHS

PLAYER_COUNTS = [(count, str(count)) for count in range(MIN_PLAYERS, MAX_PLAYERS + 1)]


def _option_value(value: object) -> str:
    return str(value).lower()


class RulesForm(forms.Form):
    """A preset, or Custom with one field for each option."""

    preset = forms.ChoiceField(
        label=_("Rules"),
        choices=[(key, preset.name) for key, preset in PRESET_WORDS.items()],
        initial="standard",
        error_messages={"invalid_choice": _("Choose one of the listed rule sets.")},
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        for name, option in OPTION_WORDS.items():
            self.fields[name] = forms.ChoiceField(
                label=option.label,
                choices=[
                    (_option_value(value), words.not_emoji(text))
                    for value, text in option.values.items()
                ],
                initial=_option_value(OPTIONS[name][0]),
                required=False,
            )

    @property
    def presets(self) -> dict[str, Any]:
        return PRESET_WORDS

    def options(self) -> list[forms.BoundField]:
        return [self[name] for name in OPTION_WORDS]

    def rules(self) -> Rules:
        if self.cleaned_data["preset"] != CUSTOM:
            return Rules.preset(self.cleaned_data["preset"])
        chosen: dict[str, Any] = {
            name: value
            for name, values in OPTIONS.items()
            for value in values
            if _option_value(value) == self.cleaned_data[name]
        }
        return Rules(**chosen)

    @staticmethod
    def initial_for(rules: Rules) -> dict[str, Any]:
        options = {name: _option_value(value) for name, value in rules.as_dict().items()}
        return {"preset": rules.preset_name or CUSTOM, **options}


class MatchForm(RulesForm):
    players = forms.TypedChoiceField(
        label=_("Players"),
        choices=PLAYER_COUNTS,
        coerce=int,
        initial=4,
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": _("Sevens is for 2 to 6 players.")},
    )
    length = forms.TypedChoiceField(
        label=_("Games in the match"),
        choices=[(length, str(length)) for length in MATCH_LENGTHS],
        coerce=int,
        initial=1,
        required=False,
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": _("A match is 1, 3 or 5 games.")},
    )

    def clean_length(self) -> int:
        return int(self.cleaned_data["length"] or 1)

    def summary(self) -> dict[str, dict[str, Any]]:
        """By field, the words for each value in the line that stands for the folded form."""
        players = gettext("%(count)s players")
        return {
            "players": {text: players % {"count": count} for count, text in PLAYER_COUNTS},
            "preset": {key: preset.name for key, preset in PRESET_WORDS.items()},
            "length": {
                str(n): ngettext("%(length)s game", "%(length)s games", n) % {"length": n}
                for n in MATCH_LENGTHS
            },
        }

    def summary_parts(self) -> list[tuple[str, str, str, bool]]:
        """Each field, value and words, and whether that value is chosen."""
        return [
            (name, value, text, str(self[name].value()) == value)
            for name, texts in self.summary().items()
            for value, text in texts.items()
        ]

    @classmethod
    def remembered(cls, request: HttpRequest, cookie: str) -> dict[str, Any]:
        last = cls(QueryDict(request.COOKIES.get(cookie, "")))
        last.is_valid()  # This fills cleaned_data with the choices that are still valid.
        return {name: value for name, value in last.cleaned_data.items() if value}

    def remember(
        self, response: HttpResponse, cookie: str, leave_out: Collection[str] = ()
    ) -> None:
        kept = {name: value for name, value in self.cleaned_data.items() if name not in leave_out}
        set_cookie(response, cookie, urlencode(kept))
