"""The review beside a result. It starts by itself, unless the server is busy."""

import time
from collections import deque
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.identity import identity_of
from games.capacity import limits
from games.capacity.fair_pool import Visitor
from games.coach import reviews, standouts
from games.coach.coach_words import move_name
from games.live.replies import visible_table
from games.replays import finding
from games.replays.finding import Replay

# About thirty tables in play. Beyond that, the reviews of all their games would need a whole core.
BUSY_CHANGES, BUSY_SECONDS = 150, 10
BUSY_REVIEWS = 4

_changes = deque[float](maxlen=BUSY_CHANGES)


def note_change(**kwargs: object) -> None:
    _changes.append(time.monotonic())


def is_busy() -> bool:
    is_lively = len(_changes) == BUSY_CHANGES and time.monotonic() - _changes[0] < BUSY_SECONDS
    return is_lively or reviews.waiting() >= BUSY_REVIEWS


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def panel(request: HttpRequest, key: str) -> HttpResponse:
    """POST starts the reviews of the match's games, and GET says how far they have got."""
    table, identity = visible_table(request, key), identity_of(request)
    seats, asked = table.seats_at(identity), request.GET.get("seat")
    me = next((seat for seat in seats if asked in (None, str(seat.position))), None)
    if table.deal is None or not table.deal.game.is_over or me is None:
        return HttpResponse()
    starting, context = request.method == "POST", dict[str, Any](key=key, seat=asked)
    if starting and "asked" not in request.POST and is_busy():
        return render(request, "coach/at_result.html", context)
    latest = finding.find(table.deal.replay_key)
    if (
        latest is None
        or latest.is_closed_to(identity)
        or (seat := latest.seat_of(me.identity)) is None
    ):
        return HttpResponse()
    earlier = [other for number, other in latest.match_keys.items() if number < latest.number]
    games = []
    # The game on the table is first in the queue.
    for replay in filter(None, (latest, *map(finding.find, reversed(earlier)))):
        if starting:
            reviews.ask_for(replay, seat)
        games.append(_line(replay, seat, limits.visitor_of(request)))
    awaited = next((game["review"] for game in games if game.get("is_waiting")), None)
    context |= {"game": games[0], "games": games[::-1], "awaited": awaited}
    return render(request, "coach/at_result.html", context)


def _line(replay: Replay, seat: int, visitor: Visitor) -> dict[str, Any]:
    line: dict[str, Any] = {"number": replay.number, "key": replay.key}
    if row := reviews.look_up(replay, seat, visitor):
        line |= {"review": row, "is_waiting": not row.is_ready}
    if row and row.is_ready:
        found = reviews.findings(row, replay.game)
        line["deal"] = standouts.of_the_deal(replay.game, found)
        if worst := found.turning_point:
            line |= {"first": worst.number, "worst": worst, "move": move_name(worst.played)}
        else:
            line["praise"] = standouts.praise(replay.game, found)
            line["first"] = found.errors[0].number if found.errors else None
    return line
