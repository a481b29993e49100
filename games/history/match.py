"""A match's own page. The replay key of any of its games opens it, as it opens their replays."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.identity import identity_of
from accounts.private import private_form, private_page
from games.board import result
from games.coach import at_result
from games.models import Match
from games.replays.access import visible_replay
from games.replays.finding import Replay, closed_to
from games.replays.presenter import people_of


@private_form
def page(request: HttpRequest, key: str) -> HttpResponse:
    """POST starts the reviews of the visitor's games."""
    latest, identity = _latest(request, key), identity_of(request)
    seat = _own_seat(request, latest)
    if request.method == "POST":
        if seat is not None:
            at_result.reviewed(request, latest, seat, starting=True)
        return redirect(request.get_full_path())
    view = latest.game.view(None)
    you = seat if latest.seat_called_you(identity) == seat else None
    outcome = result.result(
        view, people_of(latest, you), latest.match_places, latest.length, latest.match_points
    )
    closed = closed_to(identity, latest.match_keys.values())
    context: dict[str, Any] = {
        "stored": Match.objects.get(games=latest.game_id),
        "outcome": outcome,
        "seat": seat,
        "games": [
            {"number": number, "key": other}
            for number, other in latest.match_keys.items()
            if other not in closed
        ],
    }
    if seat is not None:
        context |= at_result.reviewed(request, latest, seat, starting=False)
        context["is_reviewed"] = all("review" in game for game in context["games"])
    return render(request, "history/match.html", context)


@private_page
def game(request: HttpRequest, key: str, number: int) -> HttpResponse:
    """For a table, which knows only its latest game's key."""
    if other := visible_replay(request, key).match_keys.get(number):
        return redirect("replay", other)
    raise Http404


def _latest(request: HttpRequest, key: str) -> Replay:
    replay = visible_replay(request, key)
    if replay.length == 1:
        raise Http404
    closed = closed_to(identity_of(request), replay.match_keys.values())
    last = [other for other in replay.match_keys.values() if other not in closed][-1]
    return replay if last == key else visible_replay(request, last)


def _own_seat(request: HttpRequest, replay: Replay) -> int | None:
    """On a shared device, `seat` says whose."""
    identity, asked = identity_of(request), request.GET.get("seat")
    for seat, who in enumerate(replay.participants):
        if identity and who.keeper == identity and asked == str(seat):
            return seat
    return replay.seat_of(identity)
