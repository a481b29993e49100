"""What the pages for joining a club and a tournament share."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.identity import identity_of, player_of
from games.live.names import remember_name
from games.live.replies import explaining
from games.memberships import holding, moving
from games.memberships.groups import LastingGroup
from games.models.membership import LEFT, REMOVED, LastingPlace
from games.words import look_alike

OFFERED = 8  # anyone else finds their place by typing its name


def context(request: HttpRequest, group: LastingGroup) -> dict[str, Any]:
    """For `places/away.html`."""
    identity = identity_of(request)
    mine = group.place_of(identity)
    if (mine and mine.status != LEFT) or group.is_leader(identity):
        return {}
    asked = group.places.filter(asked_by__identity=identity or "").first()
    return {"kind": group.kind, "asked": asked, "away": group.away_places()[:OFFERED]}


def ask(request: HttpRequest, group: LastingGroup) -> HttpResponse:
    with explaining(request), group.editing(group.key) as group:
        moving.ask(group, moving.find(group, request.POST["place"]), player_of(request))
    return redirect(request.path)


def enter(request: HttpRequest, group: LastingGroup, name: str, door: str) -> HttpResponse:
    """`door` is the address that takes the answer, if there is first a question to ask."""
    is_answered = {"its_me", "someone_new"} & set(request.POST)
    if not is_answered and (question := _question(group, identity_of(request), name)):
        return render(request, "memberships/question.html", question | {"name": name, "door": door})
    player = player_of(request)
    with explaining(request), group.editing(group.key) as group:
        mine = group.place_of(player.identity)
        if "someone_new" in request.POST and mine and _may_be_anothers(group, mine, name):
            moving.set_aside(group, mine)
        holding.join(group, player, name)
        return remember_name(redirect(group.url()), name)
    return redirect(door)


def _question(group: LastingGroup, identity: str | None, name: str) -> dict[str, Any]:
    if mine := group.place_of(identity):
        return {"previous": mine} if _may_be_anothers(group, mine, name) else {}
    namesakes = [place for place in group.away_places() if look_alike(place.name, name)]
    return {"namesakes": namesakes} if namesakes and not group.is_leader(identity) else {}


def _may_be_anothers(group: LastingGroup, mine: LastingPlace, name: str) -> bool:
    """At a shared computer, the last guest's place is still in the browser."""
    if mine.player.user_id or mine.status == REMOVED or look_alike(mine.name, name):
        return False
    has_played = mine.player.scores.filter(match__table__in=group.tables).exists()
    return mine.status != LEFT or has_played or mine.name_is_set
