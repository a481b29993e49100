"""The choices made before a game."""

import json
import zlib
from collections.abc import Collection
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.identity import set_cookie
from accounts.names import clean_name
from games import words
from games.words.rule_words import (
    CUSTOM,
    MATTERS_IF,
    OPTION_GROUPS,
    OPTION_WORDS,
    PRESET_WORDS,
    TRADITIONS,
)
from games.words.scoring_words import SCORING_WORDS
from rules_engine import Rules
from rules_engine.rules import ALL_OPTIONS, MAX_PLAYERS, MIN_PLAYERS, NEEDS
from rules_engine.scoring import MATCH_LENGTHS

SHOWN = ["standard", "joker", "western"]  # before More is opened
PLAYER_COUNTS = [(count, str(count)) for count in range(MIN_PLAYERS, MAX_PLAYERS + 1)]


def _option_value(value: object) -> str:
    return str(value).lower()


def as_fields(rules: Rules) -> dict[str, str]:
    return {name: _option_value(getattr(rules, name)) for name in ALL_OPTIONS}


def _described(key: str) -> dict[str, Any]:
    """Each preset has its options, for Adjust to start Custom from."""
    options = "" if key == CUSTOM else urlencode(as_fields(Rules.preset(key)))
    return {"key": key, "options": options, **PRESET_WORDS[key]._asdict()}


def _mark(rules: Rules) -> str:
    return str(zlib.crc32(urlencode(as_fields(rules)).encode()))


class RulesForm(forms.Form):
    """A preset, or Custom with one field for each option."""

    preset = forms.ChoiceField(
        label=_("Rules"),
        choices=[(key, preset.name) for key, preset in PRESET_WORDS.items()],
        initial="standard",
        error_messages={"invalid_choice": _("Choose one of the listed rule sets.")},
    )
    named = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        for name, option in OPTION_WORDS.items():
            self.fields[name] = forms.ChoiceField(
                label=option.label,
                choices=[
                    (_option_value(v), words.not_emoji(text)) for v, text in option.values.items()
                ],
                initial=_option_value(ALL_OPTIONS[name][0]),
                required=False,
            )

    @property
    def presets(self) -> dict[str, Any]:
        return PRESET_WORDS

    def shown_presets(self) -> list[dict[str, Any]]:
        """The chosen one is always among them."""
        chosen = self["preset"].value()
        keys = [*SHOWN[:-1], chosen] if chosen in PRESET_WORDS and chosen not in SHOWN else SHOWN
        return list(map(_described, keys))

    def traditions(self) -> list[tuple[object, list[dict[str, Any]]]]:
        """The rest."""
        shown = {preset["key"] for preset in self.shown_presets()}
        groups = [(name, [k for k in keys.split() if k not in shown]) for name, keys in TRADITIONS]
        return [(name, list(map(_described, keys))) for name, keys in groups if keys]

    def rules_name(self) -> str:
        """What a kept or shared set is called, unless its options have been changed since."""
        mark, _space, name = self.cleaned_data["named"].partition(" ")
        if self.cleaned_data["preset"] != CUSTOM or mark != _mark(self.rules()):
            return ""
        try:
            return clean_name(name)
        except forms.ValidationError:
            return ""

    def options(self) -> list[forms.BoundField]:
        return [self[name] for name in OPTION_WORDS]

    def option_groups(self) -> list[tuple[object, list[tuple[forms.BoundField, str]]]]:
        """Each field with the cases in which it matters, for the page to hide it otherwise."""

        def cases(name: str) -> str:
            return json.dumps(
                [
                    {other: list(map(_option_value, values)) for other, values in case.items()}
                    for case in MATTERS_IF.get(name, [{}])
                ]
            )

        return [
            (group, [(self[name], cases(name)) for name in names.split()])
            for group, names in OPTION_GROUPS
        ]

    def scorings(self) -> list[tuple[str, object, str]]:
        """Each way of scoring, what it means, and the options that it needs."""
        needs = {value: needed for (name, value), needed in NEEDS.items() if name == "scoring"}
        return [(k, w.about, urlencode(needs[k])) for k, w in SCORING_WORDS.items() if k in needs]

    def rules(self) -> Rules:
        if self.cleaned_data["preset"] != CUSTOM:
            return Rules.preset(self.cleaned_data["preset"])
        chosen: dict[str, Any] = {
            name: value
            for name, values in ALL_OPTIONS.items()
            for value in values
            if _option_value(value) == self.cleaned_data[name]
        }
        return Rules.fitting(chosen)

    @staticmethod
    def initial_for(rules: Rules, name: str = "") -> dict[str, Any]:
        named = {"named": f"{_mark(rules)} {name}"} if name else {}
        return {"preset": rules.preset_name or CUSTOM, **as_fields(rules), **named}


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
        error_messages={"invalid_choice": _("A match is 1, 3, 5 or 7 games.")},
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
        """The last choices made, under any that the address asks for."""
        choices: dict[str, Any] = {}
        for given in filter(None, [QueryDict(request.COOKIES.get(cookie, "")), request.GET]):
            form = cls(given)
            form.is_valid()  # This fills cleaned_data with the choices that are valid.
            choices |= {name: v for name, v in form.cleaned_data.items() if v and name in given}
        if request.GET.get("rules") in PRESET_WORDS:
            choices["preset"] = request.GET["rules"]
        return choices

    def remember(
        self,
        request: HttpRequest,
        response: HttpResponse,
        cookie: str,
        leave_out: Collection[str] = (),
    ) -> None:
        """Whatever was not chosen this time stays as it was, the Custom rules above all."""
        chosen = self.cleaned_data | {"named": self["named"].data if self.rules_name() else ""}
        if chosen["preset"] != CUSTOM:
            leave_out = {*leave_out, *OPTION_WORDS, "named"}
        if "length" not in self.data:
            leave_out = {*leave_out, "length"}
        kept = QueryDict(request.COOKIES.get(cookie, "")).dict()
        kept |= {name: value for name, value in chosen.items() if name not in leave_out}
        set_cookie(
            response, cookie, urlencode({name: kept[name] for name in kept if name in chosen})
        )
