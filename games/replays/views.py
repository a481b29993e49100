"""A finished game's replay, record and picture."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.identity import identity_of
from accounts.private import private_page
from games.replays import preview, uploaders
from games.replays.access import shareable_replay, visible_replay, warning_before
from games.replays.presenter import Showing, page_context
from rules_engine import record


@private_page
def page(request: HttpRequest, key: str) -> HttpResponse:
    showing = _showing(request, key)
    if warning := warning_before(request, showing.replay):
        return warning
    move = min(max(_number(request, "move") or 0, 0), showing.replay.last_move)
    context = page_context(showing, move) | {
        "link": request.build_absolute_uri(reverse("replay", args=[key])),
        "picture": request.build_absolute_uri(reverse("replay-picture", args=[key])),
        "card": preview.summary(showing.replay),
        "picture_size": preview.SIZE,
    }
    if showing.replay.upload_id:
        mine = uploaders.uploads_of(identity_of(request))
        context["is_uploader"] = mine.filter(replay_key=key).exists()
    return render(request, "replays/page.html", context)


@private_page
def frames(request: HttpRequest, key: str) -> HttpResponse:
    """Every position at once, so that stepping never waits for the network."""
    showing = _showing(request, key)
    moves, parts = range(showing.replay.last_move + 1), showing.commentary.parts(0)
    return JsonResponse(
        {
            "frames": [showing.frame(move) for move in moves],
            "moves": showing.move_list(0),
            "coach": parts["buttons"],
            "summary": parts["summary"],
            "options": [comment.detail for comment in showing.comments],
        }
    )


@private_page
def download(request: HttpRequest, key: str) -> HttpResponse:
    text = record.write(shareable_replay(request, key).as_record())
    disposition = content_disposition_header(True, f"sevens-{key[:6]}.json")
    return HttpResponse(
        text, content_type="application/json", headers={"Content-Disposition": disposition}
    )


# Cached only briefly, since a name must leave the picture when its account is deleted.
@cache_control(private=True, max_age=600)
@require_safe
def picture(request: HttpRequest, key: str) -> HttpResponse:
    summary = preview.summary(shareable_replay(request, key))
    return HttpResponse(preview.png(summary), content_type="image/png")


def _showing(request: HttpRequest, key: str) -> Showing:
    replay = visible_replay(request, key)
    identity, seat = identity_of(request), _number(request, "seat")
    if seat is None or not 0 <= seat < replay.game.players:
        seat = replay.seat_of(identity) or 0
    all_open = request.GET.get("hands") == "open"
    return Showing(replay, seat, all_open, replay.seat_called_you(identity), request)


def _number(request: HttpRequest, name: str) -> int | None:
    """A mangled address still opens the game."""
    try:
        return int(request.GET.get(name, ""))
    except ValueError:
        return None
