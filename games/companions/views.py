"""Adding someone at a table, uncovering a hand, and forgetting someone."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.identity import identity_of
from accounts.private import private_form, private_page
from games.companions import forms, keeping
from games.live.presenter import render_table
from games.live.replies import Request, action, explaining, visible_table
from games.tables.actions import seated
from games.tables.refusals import NotPossible


@private_page
def dialog(request: HttpRequest, key: str) -> HttpResponse:
    taken = {seat.identity for seat in visible_table(request, key).people}
    context = forms.choices(identity_of(request), taken) | {"key": key}
    return render(request, "companions/dialog.html", context)


@action
def add(request: HttpRequest, key: str) -> None:
    with transaction.atomic():  # someone who finds no seat is not remembered
        keeping.seat(key, identity_of(request), forms.companion_in(request))


@action
def show(request: Request, key: str) -> HttpResponse:
    table, device = visible_table(request, key), identity_of(request)
    seated(table, device)
    if request.POST.get("version") != str(table.version):
        raise NotPossible(_("The table had already moved on. This is how it stands now."))
    if table.to_move not in table.seats_at(device):
        raise NotPossible(_("It is not your turn."))
    return HttpResponse(
        render_table(table, device, uncover=True), headers={"Cache-Control": "no-store"}
    )


@private_form
def people(request: HttpRequest) -> HttpResponse:
    device = identity_of(request)
    if request.method == "POST":
        with explaining(request):
            keeping.forget(keeping.find(device, request.POST.get("companion", "")))
        return redirect("companions")
    return render(request, "companions/people.html", {"known": keeping.kept_by(device)})
