"""The leaderboard, and an account's choice to be on it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.identity import identity_of, player_of
from accounts.private import private_page
from games.ratings import standing
from games.ratings.chart import levels


@private_page
def leaderboard(request: HttpRequest) -> HttpResponse:
    identity = identity_of(request)
    context = {
        "leaders": standing.leaders(),
        "identity": identity,
        "standing": standing.standing_of(identity),
        "levels": levels(),
    }
    return render(request, "ratings/leaderboard.html", context)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])  # logging in comes back here with a GET
def listing(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        standing.set_listed(player_of(request), request.POST.get("listed") == "on")
        messages.success(request, _("Your choice is saved."))
    return redirect("leaderboard")
