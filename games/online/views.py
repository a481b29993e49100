"""The queue's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import SafeString
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.faces import Face
from accounts.identity import identity_of, player_of
from games.friends import listing
from games.friends.forms import NameForm
from games.live import pages
from games.live.names import remember_name, remembered_name
from games.live.topics import Look
from games.online import queue


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def online(request: HttpRequest) -> HttpResponse:
    identity, name = identity_of(request), remembered_name(request)
    form = NameForm(initial={"name": name}, label_suffix="")
    if request.method == "POST" and (name or "name" in request.POST):
        form = NameForm({"name": request.POST.get("name", name)}, label_suffix="")
        if form.is_valid():
            queue.join(player_of(request), form.cleaned_data["name"])
            return remember_name(redirect("online"), form.cleaned_data["name"])
    elif request.method == "POST":
        return redirect("online")
    elif key := queue.table_of(identity):
        return redirect("table", key)
    elif queue.stay(identity):
        return render(request, "online/page.html", pages.context(request, "queue"))
    context = pages.context(request, "listed") | {"form": form}
    return render(request, "online/page.html", context, status=400 if form.errors else 200)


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
