"""Renaming, and answering someone who asks for a place, in a club or a tournament."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from accounts.identity import identity_of, polled
from accounts.names import clean_name
from games.live.names import remember_name
from games.live.replies import explaining
from games.memberships import holding, moving
from games.memberships.groups import LastingGroup, kinds
from games.models.membership import LEFT, REMOVED
from games.tables.refusals import NotAllowed
from games.words import unnumbered


@require_POST
def rename_self(request: HttpRequest, kind: str, key: str) -> HttpResponse:
    with explaining(request), _kind(kind).editing(key) as group:
        mine = group.place_of(identity_of(request))
        if mine is None or mine.status in (LEFT, REMOVED):
            raise NotAllowed(_("You have no place here."))
        name = clean_name(unnumbered(request.POST.get("name", "")))
        holding.rename(group, mine, name)
        return remember_name(redirect(group.url()), name)
    return redirect(group.url())


@require_POST
def answer(request: HttpRequest, kind: str, key: str, place: str) -> HttpResponse:
    identity = identity_of(request)
    with explaining(request), _kind(kind).editing(key) as group:
        if not group.is_leader(identity):
            raise NotAllowed(_("That is not for you to answer."))
        agree = "agree" in request.POST
        asker = request.POST.get("agree" if agree else "refuse", "")
        moving.answer(group, moving.find(group, place), identity, asker, agree)
    return redirect(group.leaders_url())


@polled
def waiting(request: HttpRequest, kind: str) -> HttpResponse:
    """Polled by someone who has asked for a place. Their page reloads once there is an answer."""
    asked = _kind(kind).model.objects.filter(asked_by__identity=identity_of(request) or "")
    is_open = request.GET.get("place") in [str(place.pk) for place in asked]
    return HttpResponse(status=204) if is_open else HttpResponseClientRefresh()


def _kind(kind: str) -> type[LastingGroup]:
    if kind not in kinds:
        raise Http404
    return kinds[kind]
