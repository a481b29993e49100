"""The choices made before a game."""

from __future__ import annotations

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.names import clean_name
from games.ratings.ledger import can_rate
from games.rule_words import CUSTOM, OPTION_WORDS, PRESET_WORDS
from games.snapshot import Snapshot
from games.waiting_room import Setup
from games.words import LEVEL_NAMES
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
    rated = forms.BooleanField(
        label=_("Rated game"),
        required=False,
        help_text=_(
            "A rated game has no hints. Abandoning it, or leaving it untouched for seven days, "
            "counts as last place."
        ),
    )

    def clean_length(self) -> int:
        return int(self.cleaned_data["length"] or 1)

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["rated"] and not can_rate(self.rules()):
            self.add_error("rated", _("Custom rules and games for chips can’t be rated."))


class StartForm(MatchForm):
    level = forms.ChoiceField(
        label=_("Computer level"),
        choices=list(LEVEL_NAMES.items()),
        initial="normal",
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": _("Choose one of the listed levels.")},
    )


class SetupForm(MatchForm):
    """A table for friends."""

    timer = forms.TypedChoiceField(
        label=_("Turn timer"),
        choices=[(0, _("Off")), (20, _("20 s")), (40, _("40 s")), (60, _("60 s"))],
        coerce=int,
        initial=0,
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": _("The timer can be off, or 20, 40 or 60 seconds.")},
    )
    listed = forms.BooleanField(
        label=_("List it on the home page, for anyone to join"), required=False
    )

    def setup(self) -> Setup:
        data = self.cleaned_data
        return Setup(
            self.rules(),
            data["players"],
            data["length"],
            data["timer"],
            data["listed"],
            data["rated"],
        )

    @classmethod
    def initial_at(cls, table: Snapshot) -> dict[str, Any]:
        return cls.initial_for(table.rules) | {
            "players": table.size,
            "length": table.length,
            "timer": table.timer,
            "listed": table.listed,
            "rated": table.rated,
        }


class NameForm(forms.Form):
    # Not required of the browser, so that every bad name gets the same kind of message.
    name = forms.CharField(
        label=_("Name"),
        required=False,
        widget=forms.TextInput({"autocomplete": "nickname", "dir": "auto"}),
    )

    def clean_name(self) -> str:
        return clean_name(self.cleaned_data["name"])


class OpenTableForm(NameForm, SetupForm):
    pass
