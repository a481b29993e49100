from urllib.parse import urlencode

from django import forms
from django.utils.translation import gettext_lazy as _

from games.ratings import table
from games.tables.forms import MatchForm
from games.words.rule_words import CUSTOM
from rules_engine import Rules


class RatedForm(MatchForm):
    rated = forms.BooleanField(
        label=_("Rated game"),
        required=False,
        help_text=_(
            "A rated game has no hints. Abandoning it, or leaving it untouched for seven days, "
            "counts as last place."
        ),
    )
    with_cpus = False
    only_one_table = table.ONLY_ONE

    def rated_choices(self) -> str:
        """For the page, where ticking the box sets these."""
        return urlencode(table.CHOICES) if self.with_cpus else ""

    def unrated_presets(self) -> list[str]:
        """For the page, which greys the box out where ticking it sets no rules."""
        listed = {key: Rules.preset(key) for key in self.presets if key != CUSTOM}
        unrated = [key for key, rules in listed.items() if table.why_unrated(rules, 0, ())]
        return [] if self.with_cpus else [*unrated, CUSTOM]

    def clean(self) -> None:
        if self.errors or not (chosen := self.cleaned_data)["rated"]:
            return
        cpus = [chosen["level"]] if "level" in chosen else []
        if objection := table.why_unrated(self.rules(), chosen["players"], cpus):
            self.add_error("rated", objection)
