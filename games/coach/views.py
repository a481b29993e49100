"""What a visitor can ask of the coach: a hint, a review, or a try from a replay's position."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from accounts.identity import identity_of, player_of
from accounts.preferences import preferences_of
from accounts.private import private_form
from games import words
from games.capacity import limits
from games.coach import hints, practice, reviews
from games.live.names import account_name
from games.live.replies import Request, visible_table, wants_a_partial
from games.replays.access import shareable_replay, visible_replay
from games.tables.refusals import NotPossible, TooSoon
from rules_engine.ai import is_warming_up


@require_POST
def hint(request: Request, key: str) -> HttpResponse:
    table, version = visible_table(request, key), request.POST.get("version", "")
    status, headers, retry, shades = 200, {}, False, ""
    try:
        advice = hints.advise(hints.grant(table, identity_of(request), version))
        answer = {
            "move": str(advice.move),
            "shown": advice.text(),
            "said": advice.text(words.spoken),
        }
        shades = " ".join(f"{card}:{shade}" for card, shade in advice.shades().items())
    except NotPossible as refusal:
        answer, status, headers = {"refusal": str(refusal)}, refusal.status, refusal.headers
        retry = isinstance(refusal, TooSoon)
    if not wants_a_partial(request):
        return JsonResponse(answer, status=status, headers=headers)
    context = {**answer, "version": version, "shades": shades, "retry": retry and request.path}
    return render(request, "coach/hint.html", context, status=status)


@private_form
def review(request: Request, key: str) -> HttpResponse:
    """POST starts a seat's review, and GET says how far it has got."""
    replay, starting = visible_replay(request, key), request.method == "POST"
    seat = number_in(request, "seat", replay.game.players)
    if starting:
        reviews.ask_for(replay, seat)
    row = reviews.look_up(replay, seat, limits.visitor_of(request))
    delay = words.WARMING_UP if row and not row.is_ready and is_warming_up() else ""
    if wants_a_partial(request):
        context = {"key": key, "review": row, "delay": delay}
        response = render(request, "coach/progress.html", context)
        return trigger_client_event(response, "review:ready") if row and row.is_ready else response
    if starting and request.headers.get("Accept") != "application/json":
        return _back(request, key)
    return JsonResponse({"judged": row.judged, "turns": row.turns} if row else {})


@require_POST
def try_from_here(request: HttpRequest, key: str) -> HttpResponse:
    replay = shareable_replay(request, key)
    seat = number_in(request, "seat", replay.game.players)
    move = number_in(request, "move", replay.last_move + 1)
    name, pace = account_name(request), preferences_of(request).pace
    try:
        table_key = practice.start(player_of(request), replay, move, seat, name=name, pace=pace)
    except NotPossible as refusal:
        messages.error(request, str(refusal))
        return _back(request, key)
    return redirect("table", table_key)


def number_in(request: HttpRequest, name: str, below: int) -> int:
    given = (request.POST if request.method == "POST" else request.GET).get(name, "")
    if given not in map(str, range(below)):
        raise BadRequest(f"no such {name}")
    return int(given)


def _back(request: HttpRequest, key: str) -> HttpResponse:
    place = {name: request.POST[name] for name in ("move", "seat", "hands") if name in request.POST}
    return redirect(f"{reverse('replay', args=[key])}?{urlencode(place)}")
