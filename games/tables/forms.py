"""The choices made before a game."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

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
                choices=[(_option_value(value), text) for value, text in option.values.items()],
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
