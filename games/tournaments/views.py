"""What a player, or anyone with the link, can do."""

import csv
import io

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.identity import identity_of, player_of
from games.friends.forms import NameForm
from games.friends.invite import invite_to, qr_picture
from games.live import pages
from games.live.names import remember_name, remembered_name
from games.live.replies import explaining, visible_table
from games.models import Entrant, Tournament
from games.tables.refusals import NotAllowed
from games.tournaments import entering, locking
from games.tournaments.forms import CodeForm
from games.tournaments.standings import standings
from games.words.spreadsheets import BOM, as_text


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def by_code(request: HttpRequest) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = CodeForm(data, initial={"name": remembered_name(request)}, label_suffix="")
    if form.is_valid():
        return _enter(request, form.cleaned_data["code"].key, form.cleaned_data["name"])
    return render(request, "tournaments/code.html", {"form": form}, status=400 if data else 200)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, key: str) -> HttpResponse:
    tournament, identity = get_object_or_404(Tournament, key=key), identity_of(request)
    data = request.POST if request.method == "POST" else None
    form = NameForm(data, initial={"name": remembered_name(request)}, label_suffix="")
    if form.is_valid():
        return _enter(request, key, form.cleaned_data["name"])
    entries = tournament.entrants.filter(player__identity=identity or "")
    status = entries.values_list("status", flat=True).first()
    context = pages.context(request, "tournament", key) | {
        "tournament": tournament,
        "form": status in (None, Entrant.Status.LEFT) and not tournament.has_ended and form,
        "is_in": status == Entrant.Status.IN and not tournament.has_ended,
        "is_organiser": locking.is_organiser(tournament, identity),
    }
    return render(request, "tournaments/page.html", context, status=400 if form.errors else 200)


@require_POST
def leave(request: HttpRequest, key: str) -> HttpResponse:
    with explaining(request), locking.editing(key) as tournament:
        mine = tournament.entrants.filter(player__identity=identity_of(request) or "")
        if (me := mine.exclude(status=Entrant.Status.REMOVED).first()) is None:
            raise NotAllowed(_("You are not in this tournament."))
        entering.withdraw(me, Entrant.Status.LEFT)
    return redirect("home")


@require_safe
def from_table(request: HttpRequest, key: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, pk=visible_table(request, key).tournament_id or 0)
    return redirect("tournament", tournament.key)


@require_safe
def qr_code(request: HttpRequest, key: str) -> HttpResponse:
    get_object_or_404(Tournament, key=key)
    return qr_picture(invite_to(request, reverse("tournament", args=[key])).url)


@never_cache
@require_safe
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


def _enter(request: HttpRequest, key: str, name: str) -> HttpResponse:
    player = player_of(request)
    with explaining(request), locking.editing(key) as tournament:
        entering.enter(tournament, player, name)
    return remember_name(redirect("tournament", key), name)
