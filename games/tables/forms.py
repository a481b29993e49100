"""The choices made before a game."""

import zlib
from collections.abc import Collection
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.translation import get_language, gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.identity import set_cookie
from accounts.names import clean_name
from games import words
from games.words.rule_words import (
    CUSTOM,
    MOOT_IF,
    NOTES,
    OPTION_GROUPS,
    OPTION_WORDS,
    PRESET_WORDS,
    TRADITIONS,
    as_field,
    as_fields,
)
from rules_engine import Rules
from rules_engine.rules import ALL_OPTIONS, MAX_PLAYERS, MIN_PLAYERS
from rules_engine.scoring import MATCH_LENGTHS

SHOWN = ["standard", "joker", "western"]  # before More is opened
FIRST_PRESETS = {"zh-hans": "pai_qi", "zh-hant": "pai_qi"}
PLAYER_COUNTS = [(count, str(count)) for count in range(MIN_PLAYERS, MAX_PLAYERS + 1)]


def first_preset() -> str:
    """Until they choose, people get the game that those who read their language know."""
    return FIRST_PRESETS.get(get_language() or "", "standard")


def _described(key: str) -> dict[str, Any]:
    """Each preset has its options, for Adjust to start Custom from."""
    options = "" if key == CUSTOM else urlencode(as_fields(Rules.preset(key)))
    return {"key": key, "options": options, **PRESET_WORDS[key]._asdict()}


def _mark(rules: Rules) -> str:
    """Links and cookies hold it, so an option that is added later must not change it."""
    named = {*rules.as_dict(), "ace", "scoring"}
    fields = {name: value for name, value in as_fields(rules).items() if name in named}
    return str(zlib.crc32(urlencode(fields).encode()))


class RulesForm(forms.Form):
    """A preset, or Custom with one field for each option."""

    preset = forms.ChoiceField(
        label=_("Rules"),
        choices=[(key, preset.name) for key, preset in PRESET_WORDS.items()],
        initial=first_preset,
        error_messages={"invalid_choice": _("Choose one of the listed rule sets.")},
    )
    named = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        for name, option in OPTION_WORDS.items():
            self.fields[name] = forms.ChoiceField(
                label=option.label,
                choices=[(as_field(v), words.not_emoji(text)) for v, text in option.values.items()],
                initial=as_field(ALL_OPTIONS[name][0]),
                required=False,
            )
        # Covering brings its own way of scoring, which fits nothing else.
        scoring = self.fields["scoring"].widget
        scoring.choices = [choice for choice in scoring.choices if choice[0] != "covered"]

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

    def option_groups(self) -> list[dict[str, Any]]:
        """Each group, field and note has the cases in which the page hides it."""
        groups = []
        for title, names in OPTION_GROUPS:
            options = list(map(self._option, names.split()))
            unless = sorted(set.intersection(*(set(option["unless"]) for option in options)))
            groups.append({"title": title, "options": options, "unless": unless})
        return groups

    def _option(self, name: str) -> dict[str, Any]:
        offered = [value for value, _text in self.fields[name].widget.choices]
        notes = [
            (sentences, [f"{name}={other}" for other in offered if other != value])
            for value, sentences in NOTES.get(name, {}).items()
        ]
        return {"field": self[name], "unless": MOOT_IF.get(name, ()), "notes": notes}

    def rules(self) -> Rules:
        if self.cleaned_data["preset"] != CUSTOM:
            return Rules.preset(self.cleaned_data["preset"])
        chosen: dict[str, Any] = {
            name: value
            for name, values in ALL_OPTIONS.items()
            for value in values
            if as_field(value) == self.cleaned_data[name]
        }
        return Rules.fitting(chosen)  # which overrules only the options that the page hides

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
        if "stuck" not in request.GET and OPTION_WORDS.keys() & request.GET.keys():
            choices.pop("stuck", None)  # or it might overrule what the address asks for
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
