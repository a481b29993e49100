"""What a player, or anyone with the link, can do."""

import csv
import io

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.identity import identity_of
from accounts.private import private_form, private_page
from games.friends.forms import NameForm
from games.friends.invite import invite_to, qr_picture
from games.live import pages
from games.live.names import remembered_name
from games.live.replies import explaining
from games.memberships import door, joining
from games.models import Tournament
from games.models.membership import LEFT, REMOVED
from games.tables.refusals import NotAllowed
from games.tournaments import calling, codes, entering
from games.tournaments.forms import CodeForm
from games.tournaments.group import TournamentGroup
from games.tournaments.standings import standings
from rules_engine.spreadsheets import BOM, as_text


@private_form
def by_code(request: HttpRequest) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = CodeForm(data, initial={"name": remembered_name(request)}, label_suffix="")
    if form.is_valid():
        return _enter(request, form.cleaned_data["code"], form.cleaned_data["name"])
    return render(request, "tournaments/code.html", {"form": form}, status=400 if data else 200)


@private_form
def page(request: HttpRequest, key: str) -> HttpResponse:
    tournament, identity = get_object_or_404(Tournament, key=key), identity_of(request)
    data = request.POST if request.method == "POST" else None
    form = NameForm(data, initial={"name": remembered_name(request)}, label_suffix="")
    group = TournamentGroup(tournament)
    if door.is_about_moving(request):
        return calling.remember(door.ask(request, group))
    if form.is_valid():
        return _enter(request, tournament, form.cleaned_data["name"])
    context = pages.context(request, "tournament", key)
    mine = group.member_of(identity)
    is_in = mine is not None and mine.is_in and not tournament.has_ended
    context |= door.context(request, group) | {
        "tournament": tournament,
        "form": (mine is None or mine.status == LEFT) and not tournament.has_ended and form,
        "invitation": _invitation(tournament),
        "mine": mine,
        "is_in": is_in,
        "is_organiser": group.is_leader(identity),
    }
    response = render(request, "tournaments/page.html", context, status=400 if form.errors else 200)
    return calling.remember(response) if is_in else response


@private_page
def mine(request: HttpRequest) -> HttpResponse:
    """Those that the visitor has run or played in."""
    identity = identity_of(request)
    rows = entering.run_or_entered_by(identity).select_related("organiser").order_by("-pk")
    context = {"page": Paginator(rows, 20).get_page(request.GET.get("page")), "identity": identity}
    return render(request, "tournaments/mine.html", context)


@require_POST
def leave(request: HttpRequest, key: str) -> HttpResponse:
    with explaining(request), TournamentGroup.editing(key) as group:
        if (me := group.member_of(identity_of(request))) is None or me.status == REMOVED:
            raise NotAllowed(_("You are not in this tournament."))
        joining.leave(group, me)
    return redirect("home")


@require_safe
def qr_code(request: HttpRequest, key: str) -> HttpResponse:
    get_object_or_404(Tournament, key=key)
    return qr_picture(invite_to(request, reverse("tournament", args=[key])).url)


@private_page
def export(request: HttpRequest, key: str) -> HttpResponse:
    lines, out = standings(get_object_or_404(Tournament, key=key)), io.StringIO()
    numbers = range(1, len(lines[0].scores) + 1 if lines else 0)
    writer = csv.writer(out)
    rounds = [_("Round %(number)s") % {"number": number} for number in numbers]
    writer.writerow([_("Place"), _("Name"), *rounds, _("Total")])
    writer.writerows([line.rank, as_text(line.label), *line.scores, line.total] for line in lines)
    headers = {"Content-Disposition": 'attachment; filename="sevens-tournament.csv"'}
    return HttpResponse(
        BOM + out.getvalue(), content_type="text/csv; charset=utf-8", headers=headers
    )


def _invitation(tournament: Tournament) -> str:
    name = tournament.name or _("Tournament")
    return _("You are invited to %(name)s") % {"name": name} if tournament.is_open else name


def _enter(request: HttpRequest, tournament: Tournament, name: str) -> HttpResponse:
    codes.note_address(request, tournament)
    group = TournamentGroup(tournament)
    return calling.remember(door.enter(request, group, name, group.url()))
