"""What a visitor can ask for at a replay: a review, or a try from one of its positions."""

from __future__ import annotations

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.identity import player_of
from accounts.preferences import preferences_of
from games import limits, practice, reviews, words
from games.refusals import Refused
from games.views.actions import visible_table
from games.views.names import account_name
from games.views.replay_access import shareable_replay, visible_replay
from rules_engine.ai import is_warming_up


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def review(request: HttpRequest, key: str) -> HttpResponse:
    """POST starts a seat's review, and GET says how far it has got."""
    replay, starting = visible_replay(request, key), request.method == "POST"
    seat = _below(replay.game.players, request.POST if starting else request.GET, "seat")
    if starting:
        reviews.ask_for(replay, seat)
    row = reviews.look_up(replay, seat, limits.visitor_of(request))
    if starting and request.headers.get("Accept") != "application/json":
        return _back(request, key)
    progress: dict[str, object] = {"judged": row.judged, "turns": row.turns} if row else {}
    if row and not row.is_ready and is_warming_up():
        progress["delay"] = words.WARMING_UP
    return JsonResponse(progress)


@require_POST
def try_from_here(request: HttpRequest, key: str) -> HttpResponse:
    replay = shareable_replay(request, key)
    seat = _below(replay.game.players, request.POST, "seat")
    move = _below(replay.last_move + 1, request.POST, "move")
    name, pace = account_name(request), preferences_of(request).pace
    try:
        table_key = practice.start(player_of(request), replay, move, seat, name=name, pace=pace)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return _back(request, key)
    return redirect("table", table_key)


@require_safe
def original_game(request: HttpRequest, key: str) -> HttpResponse:
    """From a practice table, back to its place in the replay."""
    table = visible_table(request, key)
    if not table.is_practice or table.is_lesson:
        raise Http404
    if table.day:
        return redirect("daily-past", table.day.isoformat())
    replay_key, move = practice.origin(key)
    query = {"move": move, "seat": table.people[0].position}
    return redirect(reverse("replay", args=[replay_key], query=query))


def _below(limit: int, fields: QueryDict, name: str) -> int:
    if fields.get(name, "") not in map(str, range(limit)):
        raise BadRequest(f"no such {name}")
    return int(str(fields[name]))


def _back(request: HttpRequest, key: str) -> HttpResponse:
    place = {name: request.POST[name] for name in ("move", "seat", "hands") if name in request.POST}
    return redirect(f"{reverse('replay', args=[key])}?{urlencode(place)}")
