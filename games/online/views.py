"""The queue's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import SafeString
from django.views.decorators.http import require_POST

from accounts.faces import Face
from accounts.identity import identity_of, player_of
from accounts.private import private_form
from games.friends import listing
from games.live import pages
from games.live.topics import Look
from games.online import queue


@private_form
def online(request: HttpRequest) -> HttpResponse:
    identity = identity_of(request)
    if request.method == "POST":
        queue.join(player_of(request))
        return redirect("online")
    if key := queue.table_of(identity):
        return redirect("table", key)
    is_waiting = queue.stay(identity)
    context = pages.context(request, "queue" if is_waiting else "listed")
    return render(request, "online/page.html", context | {"is_waiting": is_waiting})


@require_POST
def start_now(request: HttpRequest) -> HttpResponse:
    queue.stay(identity_of(request))
    queue.seat_those_due(hurried_by=identity_of(request))
    return redirect("online")


@require_POST
def leave(request: HttpRequest) -> HttpResponse:
    queue.leave(identity_of(request))
    return redirect("home")


def draw(look: Look, key: str, identity: str | None) -> SafeString:
    line = look(queue.line)
    people = line[: queue.SEATS] if any(each.identity == identity for each in line) else ()
    waiting = pages.part(
        "online/queue.html",
        table=look(queue.given_table, identity),
        faces=tuple(each.face or Face.values[n] for n, each in enumerate(people)),
        free=range(queue.SEATS - len(people)),
        others=len(people) - 1,
        seconds=pages.countdown(people[0].since + queue.PATIENCE) if people else "",
    )
    return waiting + draw_listed(look, key, identity)


def draw_listed(look: Look, key: str, identity: str | None) -> SafeString:
    return pages.part("online/listed.html", listed=listing.open_to(look, identity))
