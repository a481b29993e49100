"""A club's name and its usual table."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.friends.forms import NameForm, TimedForm, TitleField
from games.models import Club
from rules_engine import Rules


class TitleForm(forms.Form):
    title = TitleField(label=_("The club’s name"))


class ClubForm(TitleForm, TimedForm):
    def columns(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        return {
            "name": chosen["title"],
            "rules": self.rules().as_dict(),
            "size": chosen["players"],
            "length": chosen["length"],
            "timer": chosen["timer"],
        }

    @classmethod
    def initial_of(cls, club: Club) -> dict[str, Any]:
        usual = {"players": club.size, "length": club.length, "timer": club.timer}
        return cls.initial_for(Rules(**club.rules)) | usual | {"title": club.name}


class NewClubForm(NameForm, ClubForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].label = _("Your name")
