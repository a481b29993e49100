"""Making a tournament, the projector's page, and what only the organiser can do."""

from collections.abc import Callable
from functools import wraps

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.identity import identity_of, player_of
from accounts.logins import insist_on_account
from accounts.private import private_form, private_page
from games.clubs.facts import roll
from games.clubs.membership import memberships
from games.friends.invite import invite_to
from games.live import pages
from games.live.replies import explaining
from games.models import Tournament
from games.tournaments import codes, entering, rounds
from games.tournaments.forms import TournamentForm
from games.tournaments.group import TournamentGroup
from rules_engine import Rules


def organisers(change: Callable[[HttpRequest, Tournament], None]) -> Callable[..., HttpResponse]:
    @require_POST
    @wraps(change)
    def view(request: HttpRequest, key: str) -> HttpResponse:
        with explaining(request), TournamentGroup.editing(key) as group:
            group.check_leader(identity_of(request))
            change(request, group.row)
        rounds.advance(key)
        return redirect("tournament-screen", key)

    return view


@private_form
def new(request: HttpRequest) -> HttpResponse:
    insist_on_account(request)
    wanted = request.GET.get("club")
    club = next((m.club for m in memberships(identity_of(request)) if m.club.key == wanted), None)
    if wanted and club is None:
        raise PermissionDenied(
            _("This club is only for its members. Ask one of them for its link.")
        )
    if request.method != "POST":
        usual = TournamentForm.initial_for(Rules(**club.rules)) if club else {}
        form = TournamentForm(initial=usual)
    elif (form := TournamentForm(request.POST)).is_valid():
        with explaining(request):
            tournament = entering.create(player_of(request), club=club, **form.columns())
            if club:
                roll.changed(club.key)
            return redirect("tournament-screen", tournament.key)
    context = {"form": form, "club": club, "unfolded": bool(form.errors.keys() - {"title"})}
    return render(request, "tournaments/new.html", context, status=400 if form.is_bound else 200)


@private_page
def screen(request: HttpRequest, key: str) -> HttpResponse:
    """Open to anyone with the link, since the projector may be on another computer."""
    tournament = get_object_or_404(Tournament, key=key)
    codes.note_address(request, tournament)
    invite = invite_to(request, reverse("tournament-code"))
    context = pages.context(request, "screen", key) | {
        "tournament": tournament,
        "invite": invite,
        "link": invite_to(request, reverse("tournament", args=[key])).url,
        "address": invite.url.partition("://")[2].partition("/?")[0],
    }
    return render(request, "tournaments/screen.html", context)


@private_page
def players(request: HttpRequest, key: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, key=key)
    TournamentGroup(tournament).check_leader(identity_of(request))
    entrants = tournament.entrants.exclude(player=None).order_by("pk")
    context = {"tournament": tournament, "entrants": entrants}
    return render(request, "tournaments/players.html", context)


@organisers
def start(request: HttpRequest, tournament: Tournament) -> None:
    rounds.start(tournament)


@organisers
def pause(request: HttpRequest, tournament: Tournament) -> None:
    rounds.set_paused(tournament, True)


@organisers
def resume(request: HttpRequest, tournament: Tournament) -> None:
    rounds.set_paused(tournament, False)


@organisers
def end(request: HttpRequest, tournament: Tournament) -> None:
    rounds.end(tournament)


@organisers
def set_entry(request: HttpRequest, tournament: Tournament) -> None:
    tournament.entry_closed = request.POST.get("entry") == "closed"
