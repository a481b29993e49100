"""What every request to a table has in common."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps

from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.middleware import HtmxDetails

from accounts.identity import identity_of
from accounts.logins import LoginNeeded
from games import tables
from games.live import presence, runner
from games.live.presenter import render_table
from games.models import Table
from games.tables.kinds import Kind
from games.tables.refusals import NotAllowed, NotPossible
from games.tables.snapshot import Snapshot


class Request(HttpRequest):
    """As django-htmx's middleware leaves it."""

    htmx: HtmxDetails


def wants_a_partial(request: Request) -> bool:
    """For addresses that also answer scripts, in JSON."""
    return bool(request.htmx) and request.headers.get("Accept") != "application/json"


TableView = Callable[..., HttpResponse]


def visible_table(request: HttpRequest, key: str) -> Snapshot:
    try:
        table = tables.current(key)
    except Table.DoesNotExist:
        raise Http404 from None
    if objection := table.why_closed(identity_of(request)):
        is_an_accounts = not table.kind.has_company and table.people and table.people[0].is_account
        if is_an_accounts and not request.user.is_authenticated:
            raise LoginNeeded(_("This game belongs to an account."), reverse("table", args=[key]))
        raise PermissionDenied(objection)
    table = presence.heard_from(table, identity_of(request))
    runner.attend(table)
    return table


def spoiler_warning(request: HttpRequest, kind: Kind, game_id: int) -> HttpResponse | None:
    """A page to show first. Its link leads to the same address, with `sure` added."""
    warning = "sure" not in request.GET and kind.spoiler(game_id, identity_of(request))
    return render(request, "live/spoiler.html", {"warning": warning}) if warning else None


def action(change: Callable[..., HttpResponse | None]) -> TableView:
    """A POST that changes a table. Done or refused, the reply is the table as it now stands."""

    @wraps(change)
    def admitted(request: Request, key: str, **parts: str) -> HttpResponse | None:
        visible_table(request, key)
        return change(request, key, **parts)

    return seated_action(admitted)


def seated_action(change: Callable[..., HttpResponse | None]) -> TableView:
    """For a move, which needs no look at the database first: removal takes the seat away."""

    @require_POST
    @wraps(change)
    def view(request: Request, key: str, **parts: str) -> HttpResponse:
        try:
            return change(request, key, **parts) or reply(request, visible_table(request, key))
        except Table.DoesNotExist:
            raise Http404 from None
        except NotPossible as refusal:
            return reply(request, visible_table(request, key), refusal=refusal)

    return view


def reply(
    request: Request,
    table: Snapshot,
    *,
    refusal: NotPossible | None = None,
    log_from: int = 0,
) -> HttpResponse:
    if not request.htmx:
        if refusal:
            messages.error(request, str(refusal))
        return redirect("table", table.key)
    html: str = render_table(table, identity_of(request), log_from=log_from)
    if refusal is None:
        return HttpResponse(html)
    html += render_to_string("parts/notice.html", {"notice": str(refusal)})
    return HttpResponse(html, status=refusal.status, headers=refusal.headers)


@contextmanager
def explaining(request: HttpRequest) -> Iterator[None]:
    """For a plain form: a refusal becomes a message on the page that it leads to."""
    try:
        yield
    except NotAllowed:
        raise
    except NotPossible as refusal:
        messages.error(request, str(refusal))
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))
