"""What the pages for joining a club and a tournament share."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.identity import identity_of, player_of
from games.live.names import remember_name
from games.live.replies import explaining
from games.memberships import joining, moving
from games.memberships.groups import LastingGroup
from games.models.membership import LEFT, REMOVED, Membership
from games.words import look_alike

OFFERED = 8  # in a larger group, people find themselves by typing their name


def context(request: HttpRequest, group: LastingGroup) -> dict[str, Any]:
    """For `memberships/coming_back.html`."""
    identity = identity_of(request)
    mine = group.member_of(identity)
    if (mine and mine.status != LEFT) or group.is_leader(identity):
        return {}
    asked = group.members.filter(asked_by__identity=identity or "").first()
    offered = _guests(group) if group.members.count() <= OFFERED else []
    return {"group": group.name, "asked": asked, "offered": offered}


def is_about_moving(request: HttpRequest) -> bool:
    return bool({"member", "withdraw"} & set(request.POST))


def ask(request: HttpRequest, group: LastingGroup) -> HttpResponse:
    with explaining(request), group.editing(group.key) as group:
        if "withdraw" in request.POST:
            moving.withdraw(group, identity_of(request))
        else:
            moving.ask(group, group.find(request.POST["member"]), player_of(request))
    return redirect(request.path)


def enter(request: HttpRequest, group: LastingGroup, name: str, door: str) -> HttpResponse:
    """`door` is the address that takes the answer, if there is first a question to ask."""
    is_answered = {"its_me", "someone_new"} & set(request.POST)
    if not is_answered and (question := _question(group, identity_of(request), name)):
        return render(request, "memberships/question.html", question | {"name": name, "door": door})
    player = player_of(request)
    with explaining(request), group.editing(group.key) as group:
        mine = group.member_of(player.identity)
        if "someone_new" in request.POST and mine and _may_be_anothers(group, mine, name):
            moving.set_aside(group, mine)
        joining.join(group, player, name)
        return remember_name(redirect(group.url()), name)
    return redirect(door)


def _guests(group: LastingGroup) -> list[Membership]:
    return list(filter(group.may_ask_for, group.members.select_related("player").order_by("pk")))


def _question(group: LastingGroup, identity: str | None, name: str) -> dict[str, Any]:
    """Someone's old page may still be open, so a namesake is asked about even if they are here."""
    mine = group.member_of(identity)
    if mine and _may_be_anothers(group, mine, name):
        return {"previous": mine}
    if mine or group.is_leader(identity):
        return {}
    namesakes = [member for member in _guests(group) if look_alike(member.name, name)]
    return {"namesakes": namesakes} if namesakes else {}


def _may_be_anothers(group: LastingGroup, mine: Membership, name: str) -> bool:
    """At a shared computer, the last guest's membership is still in the browser."""
    if mine.player.user_id or mine.status == REMOVED or look_alike(mine.name, name):
        return False
    if mine.is_in:
        return group.may_ask_for(mine)
    return mine.name_is_set or mine.player.scores.filter(match__table__in=group.tables).exists()
