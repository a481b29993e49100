"""The choices for a table of friends, and a name to sit under."""

from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.names import clean_name, refuse_towers, tidy
from accounts.school import TURNED_OFF
from games.friends.waiting_room import Setup
from games.ratings.forms import RatedForm
from games.tables.forms import MatchForm
from games.tables.snapshot import Snapshot


class TimedForm(MatchForm):
    timer = forms.TypedChoiceField(
        label=_("Turn timer"),
        choices=[(0, _("Off")), (20, _("20 s")), (40, _("40 s")), (60, _("60 s"))],
        coerce=int,
        initial=0,
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": _("The timer can be off, or 20, 40 or 60 seconds.")},
    )

    def summary(self) -> dict[str, dict[str, Any]]:
        timed = gettext("%(timer)s s a turn")
        timers = {str(seconds): timed % {"timer": seconds} for seconds in (20, 40, 60)}
        return super().summary() | {"timer": {"0": _("no timer"), **timers}}


class SetupForm(RatedForm, TimedForm):
    listed = forms.BooleanField(
        label=_("List it under Play online, for anyone to join"),
        help_text=_("Everyone at the table then has a made-up name, such as Brave Owl."),
        required=False,
    )

    def clean_listed(self) -> bool:
        if self.cleaned_data["listed"] and settings.SEVENS_SCHOOL:
            raise forms.ValidationError(TURNED_OFF)
        return bool(self.cleaned_data["listed"])

    def setup(self) -> Setup:
        choices = {name: self.cleaned_data[name] for name in ("length", "timer", "listed", "rated")}
        choices["rules_name"] = self.rules_name()
        return Setup(self.rules(), self.cleaned_data["players"], **choices)

    @classmethod
    def initial_at(cls, table: Snapshot) -> dict[str, Any]:
        choices = {name: getattr(table, name) for name in ("length", "timer", "listed", "rated")}
        return cls.initial_for(table.rules, table.rules_name) | choices | {"players": table.size}


class NameForm(forms.Form):
    # Not required of the browser, so that every bad name gets the same kind of message.
    name = forms.CharField(
        label=_("Name"),
        required=False,
        widget=forms.TextInput({"autocomplete": "nickname", "dir": "auto"}),
    )

    def clean_name(self) -> str:
        return clean_name(self.cleaned_data["name"])


class TitleField(forms.CharField):
    """The name of a club or an event."""

    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput({"dir": "auto", "autocomplete": "off"})
        super().__init__(max_length=60, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        title = tidy(super().to_python(value) or "")
        refuse_towers(title)
        return title


class OpenTableForm(NameForm, SetupForm):
    def clean_name(self) -> str:
        """A listed table has no use for one."""
        return "" if self["listed"].data else super().clean_name()
