"""Which part of a record to show."""

from django import forms
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.tables.forms import PLAYER_COUNTS
from games.words import LEVEL_NAMES
from games.words.rule_words import PRESET_WORDS

RULES: dict[str, str | Promise] = {key: preset.name for key, preset in PRESET_WORDS.items()}
LEVELS: dict[str, str | Promise] = {
    **LEVEL_NAMES,
    "mixed": _("Mixed levels"),
    "rivals": _("Named rivals"),
    "people": _("People"),
}

_ALL = ("", _("All"))
_COLUMNS = {"rules": "preset", "level": "level", "players": "players"}


class FilterForm(forms.Form):
    rules = forms.ChoiceField(label=_("Rules"), choices=[_ALL, *RULES.items()], required=False)
    level = forms.ChoiceField(label=_("Level"), choices=[_ALL, *LEVELS.items()], required=False)
    players = forms.ChoiceField(label=_("Players"), choices=[_ALL, *PLAYER_COUNTS], required=False)

    def lookups(self) -> dict[str, str]:
        """The valid choices, as columns of `Result`."""
        self.is_valid()
        return {_COLUMNS[name]: value for name, value in self.cleaned_data.items() if value}
