"""The review beside a result. It starts by itself, unless the server is busy."""

import time
from collections import deque
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from accounts.identity import identity_of
from accounts.private import private_form
from games.capacity import limits
from games.coach import reviews, standouts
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


@private_form
def panel(request: HttpRequest, key: str) -> HttpResponse:
    """POST starts the reviews of the match's games, and GET says how far they have got."""
    table, identity = visible_table(request, key), identity_of(request)
    seats, asked = table.seats_at(identity), request.GET.get("seat")
    me = next((seat for seat in seats if asked in (None, str(seat.position))), None)
    if table.deal is None or not table.deal.game.is_over or me is None:
        return HttpResponse()
    starting = request.method == "POST"
    whose = "" if asked is None else f"?seat={asked}"
    context: dict[str, Any] = {"url": reverse("table-review", args=[key]) + whose}
    if starting and "asked" not in request.POST and is_busy():
        if finding.closed_to(identity, [table.deal.replay_key]):
            return HttpResponse()
        return render(request, "coach/at_result.html", context)
    latest = finding.find(table.deal.replay_key)
    if (
        latest is None
        or latest.is_closed_to(identity)
        or (seat := latest.seat_of(me.identity)) is None
    ):
        return HttpResponse()
    context |= reviewed(request, latest, seat, starting=starting)
    if latest.number > 1:
        context["match_url"] = reverse("match", args=[latest.key]) + whose
        context["has_company"] = table.kind.has_company
    return render(request, "coach/at_result.html", context)


def reviewed(request: HttpRequest, latest: Replay, seat: int, *, starting: bool) -> dict[str, Any]:
    """A line for each game of the match up to `latest`, and after its last game one for it all."""
    earlier = [other for number, other in latest.match_keys.items() if number < latest.number]
    lines, ready = [], []
    # The latest game is first in the queue.
    for replay in filter(None, (latest, *map(finding.find, reversed(earlier)))):
        if replay.is_closed_to(identity_of(request)):
            continue
        if starting:
            reviews.ask_for(replay, seat)
        line: dict[str, Any] = {"number": replay.number, "key": replay.key}
        line["place"] = replay.game.places[seat]
        if row := reviews.look_up(replay, seat, limits.visitor_of(request)):
            line |= {"review": row, "is_waiting": not row.is_ready}
        if row and row.is_ready:
            found = reviews.findings(row, replay.game)
            ready.append((replay, found))
            line["turning_point"] = found.turning_point and found.turning_point.number
            line["first_error"] = found.errors[0].number if found.errors else None
        lines.append(line)
    waiting = next((line for line in lines if line.get("is_waiting")), None)
    is_finale = latest.number == latest.length > 1
    is_whole = is_finale and len(ready) == latest.length
    return {
        "game": waiting if is_finale and waiting else lines[0],
        "games": lines[::-1],
        "awaited": waiting and waiting["review"],
        "match": standouts.of_the_match(ready[::-1], seat) if is_whole else None,
    }
