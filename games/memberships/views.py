"""Renaming, removing, letting back and answering: the same views for every kind of group."""

from collections.abc import Callable

from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from accounts.identity import identity_of, player_of, polled
from accounts.names import clean_name
from games.live.names import remember_name
from games.live.replies import Request, action, explaining, reply, visible_table
from games.memberships import joining, moving
from games.memberships.groups import LASTING, Group, LastingGroup, device_of
from games.memberships.table_group import TableGroup
from games.tables.refusals import Malformed, NotAllowed, NotPossible
from games.words import unnumbered

# It gets the request, the locked group and any member's id. It may return a name to remember.
Change = Callable[..., str | None]


def routes(kind: type[Group], members: str) -> list[URLPattern]:
    """`members` is the group's word for them, in addresses."""

    def route(address: str, change: Change) -> URLPattern:
        view = _on_a_page(kind, change) if issubclass(kind, LastingGroup) else at_a_table(change)
        name = f"{kind.name}-{change.__name__.replace('_', '-')}"
        return path(f"{kind.name}/<slug:key>/{address}/", view, name=name)

    one = f"{members}/<slug:member_id>"
    return [
        route("rename", rename_self),
        route(f"{one}/rename", rename),
        route(f"{one}/remove", remove),
        route(f"{one}/let-back", let_back),
        route(f"{one}/answer", answer),
    ]


def rename_self(request: HttpRequest, group: Group) -> str:
    mine = group.speaker(identity_of(request))
    if mine is None or not mine.is_in:
        raise NotAllowed(_("You have not joined here."))
    group.check_renaming()
    joining.rename(*group.whole(mine), name := _name_in(request))
    return name


def rename(request: HttpRequest, group: Group, member_id: str) -> None:
    identity = identity_of(request)
    group.check_leader(identity)
    group.check_renaming()
    group, member = group.whole(group.find(member_id))
    group.check_leader(identity)  # a table's host has no say in what the club calls someone
    joining.rename(group, member, _name_in(request), by_leader=member.player.identity != identity)


def remove(request: HttpRequest, group: Group, member_id: str) -> None:
    """Anyone can take out someone who plays on their own device."""
    identity = identity_of(request)
    if not any(
        str(each.pk) == member_id
        for each in group.members.filter(player__keeper__identity=identity or "")
    ):
        group.check_leader(identity)
    member = group.find(member_id)
    if member.player.identity == identity or group.is_leader(member.player.identity):
        raise NotPossible(_("You can’t remove yourself. Leave instead."))
    (joining.leave if device_of(member.player) == identity else joining.remove)(group, member)


def let_back(request: HttpRequest, group: Group, member_id: str) -> None:
    group.check_leader(identity_of(request))
    joining.let_back(group, group.find(member_id))


def ask(request: HttpRequest, group: Group, member_id: str) -> None:
    moving.ask(group, group.find(member_id), player_of(request))


def withdraw(request: HttpRequest, group: TableGroup) -> None:
    """A request for someone's seat, or for one in the next match."""
    moving.withdraw(group, identity_of(request))
    group.stop_waiting(identity_of(request))


def answer(request: HttpRequest, group: Group, member_id: str) -> None:
    agree = "agree" in request.POST
    asker = request.POST.get("agree" if agree else "refuse", "")
    moving.answer(group, group.find(member_id), identity_of(request), asker, agree)


@polled
def waiting(request: HttpRequest, group: str) -> HttpResponse:
    """Polled by someone who has asked for a membership. Their page reloads on an answer."""
    if group not in LASTING:
        raise Http404
    asked = LASTING[group].model.objects.filter(
        asked_by__identity=identity_of(request) or "", refused=False
    )
    is_open = request.GET.get("member") in [str(member.pk) for member in asked]
    return HttpResponse(status=204) if is_open else HttpResponseClientRefresh()


def at_a_table(change: Change) -> Callable[..., HttpResponse]:
    @action
    def view(request: Request, key: str, **parts: str) -> HttpResponse:
        with TableGroup.editing(key) as group:
            name = change(request, group, **parts)
        return remember_name(reply(request, visible_table(request, key)), name or "")

    return view


def _on_a_page(kind: type[LastingGroup], change: Change) -> Callable[..., HttpResponse]:
    @require_POST
    def view(request: HttpRequest, key: str, **parts: str) -> HttpResponse:
        name = None
        with explaining(request), kind.editing(key) as group:
            name = change(request, group, **parts)
        if change is rename_self or not group.is_leader(identity_of(request)):
            return remember_name(redirect(group.url()), name or "")
        return redirect(group.url(kind.leaders_page if change is answer else kind.members_page))

    return view


def _name_in(request: HttpRequest) -> str:
    try:
        return clean_name(unnumbered(request.POST.get("name", "")))
    except ValidationError as error:
        raise Malformed(" ".join(error.messages)) from None
