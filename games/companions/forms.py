from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.faces import Face
from accounts.identity import identity_of, player_of
from accounts.models import Player
from games.companions import keeping
from games.friends.forms import NameForm
from games.tables.refusals import valid


class CompanionForm(NameForm):
    face = forms.ChoiceField(
        choices=Face.choices,
        required=False,
        error_messages={"invalid_choice": _("Choose one of the listed faces.")},
    )


def companion_in(request: HttpRequest) -> Player:
    """One whom the device remembers, or someone new."""
    if "companion" in request.POST:
        return keeping.find(identity_of(request), request.POST["companion"])
    form = valid(CompanionForm(request.POST))
    return keeping.keep(player_of(request), form.cleaned_data["name"], form.cleaned_data["face"])


def choices(device: str | None, taken: set[str | None]) -> dict[str, Any]:
    """For `companions/fields.html`. `taken` are the identities that are in already."""
    known = list(keeping.kept_by(device))
    used = {each.face for each in known}
    return {
        "known": [(each, each.identity in taken) for each in known],
        "faces": Face.choices,
        "free_face": next((face for face in Face.values[1:] if face not in used), Face.CAT),
    }
