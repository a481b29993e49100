"""Making a tournament, the projector's page, and what only the organiser can do."""

from collections.abc import Callable
from functools import wraps

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.identity import identity_of, player_of
from accounts.logins import insist_on_account
from accounts.names import clean_name
from games.clubs.facts import roll
from games.clubs.membership import memberships
from games.friends.invite import invite_to
from games.live import pages
from games.live.replies import explaining
from games.memberships import holding
from games.models import Entrant, Tournament
from games.tournaments import codes, entering, locking, rounds
from games.tournaments.forms import TournamentForm
from games.tournaments.group import TournamentGroup
from games.words import unnumbered
from rules_engine import Rules


def organisers(back_to: str) -> Callable[[Callable[..., None]], Callable[..., HttpResponse]]:
    def decorate(change: Callable[..., None]) -> Callable[..., HttpResponse]:
        @require_POST
        @wraps(change)
        def view(request: HttpRequest, key: str, **parts: str) -> HttpResponse:
            with explaining(request), locking.organising(key, identity_of(request)) as tournament:
                change(request, tournament, **parts)
            rounds.advance(key)
            return redirect(back_to, key)

        return view

    return decorate


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    insist_on_account(request)
    wanted = request.GET.get("club")
    club = next((m.club for m in memberships(identity_of(request)) if m.club.key == wanted), None)
    if wanted and club is None:
        raise PermissionDenied(
            _("This club is only for its members. Ask one of them for its link.")
        )
    if request.method != "POST":
        usual = TournamentForm.initial_for(Rules(**club.rules) if club else Rules())
        form = TournamentForm(initial=usual)
    elif (form := TournamentForm(request.POST)).is_valid():
        with explaining(request):
            tournament = entering.create(player_of(request), club=club, **form.columns())
            if club:
                roll.changed(club.key)
            return redirect("tournament-screen", tournament.key)
    context = {"form": form, "club": club, "unfolded": bool(form.errors.keys() - {"title"})}
    return render(request, "tournaments/new.html", context, status=400 if form.is_bound else 200)


@never_cache
@require_safe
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


@never_cache
@require_safe
def players(request: HttpRequest, key: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, key=key)
    if not locking.is_organiser(tournament, identity_of(request)):
        raise PermissionDenied(_("Only the organiser can do that."))
    entrants = tournament.entrants.exclude(player=None).order_by("pk")
    context = {"tournament": tournament, "entrants": entrants}
    return render(request, "tournaments/players.html", context)


@organisers("tournament-screen")
def start(request: HttpRequest, tournament: Tournament) -> None:
    rounds.start(tournament)


@organisers("tournament-screen")
def pause(request: HttpRequest, tournament: Tournament) -> None:
    rounds.set_paused(tournament, True)


@organisers("tournament-screen")
def resume(request: HttpRequest, tournament: Tournament) -> None:
    rounds.set_paused(tournament, False)


@organisers("tournament-screen")
def end(request: HttpRequest, tournament: Tournament) -> None:
    rounds.end(tournament)


@organisers("tournament-screen")
def set_entry(request: HttpRequest, tournament: Tournament) -> None:
    tournament.entry_closed = request.POST.get("entry") == "closed"


@organisers("tournament-players")
def let_back(request: HttpRequest, tournament: Tournament, entrant: str) -> None:
    holding.let_back(TournamentGroup(tournament), entering.entrant_in(tournament, entrant))


@organisers("tournament-players")
def remove(request: HttpRequest, tournament: Tournament, entrant: str) -> None:
    entering.withdraw(entering.entrant_in(tournament, entrant), Entrant.Status.REMOVED)


@organisers("tournament-players")
def rename(request: HttpRequest, tournament: Tournament, entrant: str) -> None:
    name = clean_name(unnumbered(request.POST.get("name", "")))
    entering.rename(entering.entrant_in(tournament, entrant), name)
