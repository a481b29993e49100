"""Bringing a game record, as a file or as pasted text."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_POST

from accounts.identity import identity_of, player_of
from accounts.logins import insist_on_account
from accounts.private import private_form
from games.replays import finding, uploaders
from rules_engine import BadRecord, Record, record

LISTED = 20


class RecordForm(forms.Form):
    file = forms.FileField(label=gettext_lazy("Record file"), required=False, allow_empty_file=True)
    text = forms.CharField(
        label=gettext_lazy("Or paste the record"),
        required=False,
        strip=False,  # so that a message's line number matches the box
        widget=forms.Textarea(
            {"rows": 8, "spellcheck": "false", "autocapitalize": "off", "autocorrect": "off"}
        ),
    )

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return {}
        # The file wins, since the box may still hold a paste that was refused.
        file, text = self.cleaned_data["file"], self.cleaned_data["text"]
        try:
            if file is None and not text.strip():
                raise forms.ValidationError(_("Choose a file, or paste a record."))
            # One byte over is enough to refuse a file of any size.
            return {"record": _finished(text if file is None else file.read(record.MAX_BYTES + 1))}
        except forms.ValidationError as error:
            field = "text" if file is None else "file"
            self.fields[field].widget.attrs["autofocus"] = True
            raise forms.ValidationError({field: error}) from None


@private_form
def upload(request: HttpRequest) -> HttpResponse:
    insist_on_account(request)
    data, files = (request.POST, request.FILES) if request.method == "POST" else (None, None)
    form = RecordForm(data, files, label_suffix="")
    if form.is_valid():
        return redirect("replay", finding.store(form.cleaned_data["record"], player_of(request)))
    mine = Paginator(uploaders.uploads_of(identity_of(request)).order_by("-pk"), LISTED)
    context = {
        "form": form,
        "max_bytes": record.MAX_BYTES,
        "max_kb": record.MAX_BYTES // 1024,
        "uploads": mine.get_page(request.GET.get("page")),
    }
    return render(request, "replays/upload.html", context, status=400 if form.is_bound else 200)


@require_POST
def delete(request: HttpRequest, key: str) -> HttpResponse:
    mine = uploaders.uploads_of(identity_of(request)).filter(replay_key=key)
    # One that has gone already is a second press.
    if not mine.exists() and finding.find(key):
        raise PermissionDenied(_("Only whoever uploaded a record can delete it."))
    uploaders.withdraw(mine)
    messages.success(request, _("The record is deleted."))
    return redirect("replay-upload")


def _finished(data: bytes | str) -> Record:
    try:
        found = record.read(data)
    except BadRecord as error:
        raise forms.ValidationError(
            _("This record can’t be replayed: %(reason)s") % {"reason": error.translated(_)}
        ) from None
    if not found.game.is_over:
        moves = len(found.game.history)
        message = ngettext(
            "This record is legal but unfinished: it stops after %(count)d move. "
            "Only a finished game can be replayed.",
            "This record is legal but unfinished: it stops after %(count)d moves. "
            "Only a finished game can be replayed.",
            moves,
        )
        raise forms.ValidationError(message % {"count": moves})
    return found
