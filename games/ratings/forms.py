from django import forms
from django.utils.translation import gettext_lazy as _

from games.ratings.ledger import can_rate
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

    def unrated_presets(self) -> list[str]:
        """For the page, which greys the box out."""
        return [key for key in self.presets if key == CUSTOM or not can_rate(Rules.preset(key))]

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["rated"] and not can_rate(self.rules()):
            self.add_error("rated", _("Custom rules, and games for chips or pips, can’t be rated."))
