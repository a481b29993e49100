"""The table's page, and what a seated person does there."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.identity import identity_of, polled
from accounts.preferences import Pace
from accounts.private import private_page
from games.live import panels, presence
from games.live.presenter import render_table, script_words, viewer_tag
from games.live.replies import Request, action, reply, seated_action, spoiler_warning, visible_table
from games.models import Table
from games.tables import actions, play
from games.tables.refusals import Malformed


@private_page
def page(request: HttpRequest, key: str) -> HttpResponse:
    table, identity = visible_table(request, key), identity_of(request)
    if table.deal and (warning := spoiler_warning(request, table.kind, table.deal.id)):
        return warning
    context: dict[str, Any] = {
        "key": key,
        "table_html": render_table(table, identity, oob=False),
        "viewer": viewer_tag(identity),
        "has_company": table.kind.has_company,
        "socket_url": reverse("table-socket", urlconf="games.routing", args=[key]),
        "is_match": table.length > 1,
        "pace": table.pace,
        "paces": Pace.choices,
        "now": f"{timezone.now().timestamp():.2f}",
        "script_words": script_words(),
    }
    context |= panels.draw(panels.PAGE, table, request)
    return render(request, "live/page.html", context)


@require_safe
def back(request: HttpRequest, key: str) -> HttpResponse:
    """To wherever the table was opened from."""
    table = visible_table(request, key)
    return redirect(table.kind.back_url(Table.objects.get(key=key)))


@polled
def state(request: HttpRequest, key: str) -> HttpResponse:
    """For pages without a socket, and a safety net for those with one."""
    identity = identity_of(request)
    if request.GET.get("viewer", viewer_tag(identity)) != viewer_tag(identity):
        return HttpResponseClientRefresh()  # someone logged in or out in another tab
    table = visible_table(request, key)
    shown = request.GET.get("revision", "")
    if shown.isdecimal() and float(shown) > table.revision:
        return HttpResponseClientRefresh()  # the database was restored from a back-up
    clock = {"Sevens-Time": f"{timezone.now().timestamp():.2f}"}
    if shown == str(table.revision):
        return HttpResponse(status=204, headers=clock)
    return HttpResponse(render_table(table, identity), headers=clock)


@seated_action
def move(request: Request, key: str) -> HttpResponse:
    try:
        version = int(request.POST.get("version", ""))
    except ValueError:
        raise Malformed(_("That move came without the table’s version. Try again.")) from None
    identity = identity_of(request)
    table = play.person_moves(key, identity, version, request.POST.get("move", ""))
    table = presence.heard_from(table, identity)
    assert table.deal
    # The version matched, so the page has the log up to this move.
    return reply(request, table, log_from=len(table.deal.made_by))


@action
def next_game(request: HttpRequest, key: str) -> None:
    actions.next_game(key, identity_of(request))


@action
def skip(request: HttpRequest, key: str) -> None:
    actions.skip_to_result(key, identity_of(request))


@action
def pace(request: HttpRequest, key: str) -> None:
    actions.set_pace(key, identity_of(request), request.POST.get("pace", ""))


@action
def leave(request: HttpRequest, key: str) -> HttpResponse:
    actions.leave(key, identity_of(request))
    return redirect("home")
