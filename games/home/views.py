"""The home page: start a game, or continue one."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.identity import identity_of, player_of
from accounts.logins import insist_on_account
from accounts.preferences import preferences_of
from accounts.private import private_form, private_page
from games.companions.keeping import kept_by
from games.daily import days, streaks
from games.home import levels, solo
from games.home.forms import StartForm
from games.home.unfinished import CONTINUE_SHOWN, unfinished
from games.live import pages
from games.live.names import account_name
from games.live.replies import visible_table
from games.models import Attempt, Result, Seat, Table
from games.puzzles import blunders
from games.ratings.standing import has_leaders, standing_of
from games.tables.forms import first_preset
from games.tournaments.entering import run_or_entered_by
from rules_engine import Rules

CHOICES_COOKIE = "sevens_choices"


@private_form
def home(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        form = StartForm(initial=_usual_choices(request))
    elif (form := StartForm(_posted_choices(request))).is_valid():
        return _start(request, form)
    identity, today = identity_of(request), days.today()
    finished = Seat.objects.taken().filter(
        player__identity=identity, table__status=Table.Status.FINISHED
    )
    attempt = Attempt.objects.filter(player__identity=identity, deal__day=today)
    context = {
        "form": form,
        "unfolded": bool(form.errors) or request.GET.get("rules") in ("custom", ""),
        "is_newcomer": not finished.exists(),
        "unfinished": unfinished(identity),
        "most": CONTINUE_SHOWN,
        **pages.context(request, "home"),
        "standing": standing_of(identity),
        "has_leaders": has_leaders,  # asked only if the page needs to know
        "own_puzzles": blunders.due(identity).count(),
        "streak": streaks.streak(identity, today),
        "attempt": attempt.values("result__place", "result__abandoned").first(),
    }
    return render(request, "home/page.html", context, status=400 if form.errors else 200)


@private_page
def with_friends(request: HttpRequest) -> HttpResponse:
    identity = identity_of(request)
    context = {
        "has_tournaments": run_or_entered_by(identity).exists(),
        "has_companions": kept_by(identity).exists(),
    }
    return render(request, "home/with_friends.html", context)


@private_page
def suggestion(request: HttpRequest, key: str) -> HttpResponse:
    """For a result: other rules, after a first game."""
    table, identity = visible_table(request, key), identity_of(request)
    played = Result.objects.filter(player__identity=identity, place__isnull=False)
    games = list(played.values_list("game", flat=True)[:2])
    if table.deal and games == [table.deal.id] and table.rules == Rules.preset(first_preset()):
        return render(request, "home/other_rules.html")
    return HttpResponse()


def _start(request: HttpRequest, form: StartForm) -> HttpResponse:
    insist_on_account(request, needed=form.cleaned_data["rated"])
    choices = {name: form.cleaned_data[name] for name in ("players", "level", "length", "rated")}
    choices["rules_name"] = form.rules_name()
    name, pace = account_name(request), preferences_of(request).pace
    key = solo.start(player_of(request), form.rules(), name=name, pace=pace, **choices)
    response = redirect("table", key)
    form.remember(request, response, CHOICES_COOKIE)
    return response


def _usual_choices(request: HttpRequest) -> dict[str, Any]:
    choices = StartForm.remembered(request, CHOICES_COOKIE)
    if "level" not in choices:
        choices["level"] = levels.last_played(identity_of(request))
    return choices


def _posted_choices(request: HttpRequest) -> dict[str, Any]:
    """A page about one rule set names only the rules, and deals the player's usual table."""
    posted: dict[str, Any] = request.POST.dict()
    if {"players", "level"} <= posted.keys():
        return posted
    usual = StartForm(initial=_usual_choices(request))
    return {name: usual[name].initial for name in ("players", "level")} | posted
