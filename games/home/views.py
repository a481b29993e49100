"""The home page: start a game, or continue one."""

from typing import Any
from urllib.parse import urlencode

from django.db.models import Exists, OuterRef, Prefetch, Q
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.identity import identity_of, player_of, set_cookie
from accounts.logins import insist_on_account
from accounts.names import initials
from accounts.preferences import preferences_of
from games.home.forms import StartForm
from games.live.names import account_name
from games.models import Seat, Table
from games.tables import opening
from games.words.rule_words import PRESET_WORDS, rules_name
from rules_engine import Rules

CHOICES_COOKIE = "sevens_choices"
CONTINUE_SHOWN = 3
LISTED_SHOWN = 8


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def home(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        form = StartForm(initial=_remembered_choices(request))
    elif (form := StartForm(request.POST)).is_valid():
        return _start(request, form)
    identity = identity_of(request)
    finished = Seat.objects.filter(player__identity=identity, table__status=Table.Status.FINISHED)
    context = {"form": form, "unfinished": _unfinished(identity), "listed": _listed(identity)}
    context["is_newcomer"] = not finished.exists()
    return render(request, "home/page.html", context, status=400 if form.errors else 200)


def _start(request: HttpRequest, form: StartForm) -> HttpResponse:
    insist_on_account(request, needed=form.cleaned_data["rated"])
    choices = {name: form.cleaned_data[name] for name in ("players", "level", "length", "rated")}
    name, pace = account_name(request), preferences_of(request).pace
    key = opening.start_solo(player_of(request), form.rules(), name=name, pace=pace, **choices)
    response = redirect("table", key)
    set_cookie(response, CHOICES_COOKIE, urlencode(form.cleaned_data))
    return response


def _remembered_choices(request: HttpRequest) -> dict[str, Any]:
    last = StartForm(QueryDict(request.COOKIES.get(CHOICES_COOKIE, "")))
    last.is_valid()  # This fills cleaned_data with the choices that are still valid.
    choices = {name: value for name, value in last.cleaned_data.items() if value}
    if request.GET.get("rules") in PRESET_WORDS:
        choices["preset"] = request.GET["rules"]
    return choices


def _unfinished(identity: str | None) -> list[dict[str, Any]]:
    rows = (
        Table.objects.filter(seats__player__identity=identity)
        .exclude(status__in=[Table.Status.FINISHED, Table.Status.ABANDONED])
        .select_related("game")
        .alias(is_practice=Q(kind__in=[Table.Kind.PRACTICE, Table.Kind.LESSON]))
        .order_by("is_practice", "-turn_started_at")
    )
    return [
        {
            "key": row.key,
            "rules": rules_name(Rules(**row.rules)),
            "players": len(row.game.hands) if row.game else row.size,
            "number": row.game.number if row.game else 1,
            "length": row.length,
            "with_friends": row.kind == Table.Kind.FRIENDS,
            "is_lesson": row.kind == Table.Kind.LESSON,
            "is_practice": row.kind in (Table.Kind.PRACTICE, Table.Kind.LESSON),
            "is_daily": row.daily_id is not None,
            "is_rated": row.rated,
            "played_at": row.turn_started_at,
        }
        for row in rows[:CONTINUE_SHOWN]
    ]


def _listed(identity: str | None) -> list[dict[str, Any]]:
    """Other people's listed tables with a free seat, and with someone there to play."""
    seats = Seat.objects.filter(table=OuterRef("pk"))
    rows = (
        Table.objects.filter(listed=True, status=Table.Status.WAITING)
        .filter(Exists(seats.filter(present_until__isnull=False)))
        .exclude(Exists(seats.filter(position=OuterRef("size") - 1)))
        .exclude(Exists(seats.filter(player__identity=identity)))
        .prefetch_related(Prefetch("seats", Seat.objects.order_by("position")))
        .order_by("-created_at")
    )
    return [
        {
            "key": row.key,
            "rules": rules_name(Rules(**row.rules)),
            "players": row.size,
            "seated": len(row.seats.all()),
            "initials": [initials(seat.name) for seat in row.seats.all() if not seat.level],
        }
        for row in rows[:LISTED_SHOWN]
        if identity not in row.barred
    ]
