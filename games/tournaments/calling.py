"""Telling a player, on whatever page they are, that their table is ready."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from accounts.identity import identity_of, polled, set_cookie
from games.live.topics import Look
from games.tournaments import facts

COOKIE = "sevens_entered"  # so that nobody else's pages pay for asking


def remember(response: HttpResponse) -> HttpResponse:
    set_cookie(response, COOKIE, "1")
    return response


def context(request: HttpRequest, path: str) -> dict[str, Any]:
    """For `tournaments/call.html`. `path` is the page that would show it."""
    look, identity = Look(), identity_of(request)
    running = [
        key
        for key in look(facts.running_for, identity)
        if (tournament := look(facts.progress, key)) and not tournament.has_ended
    ]
    seats = (look(facts.this_round, key).seated.get(identity or "") for key in running)
    table = next((reverse("table", args=[key]) for key in seats if key), "")
    look.keep_for_a_while()
    return {"is_running": bool(running), "table": "" if table == path else table}


@polled
def call(request: HttpRequest) -> HttpResponse:
    found = context(request, request.GET.get("at", ""))
    if found["is_running"]:
        return render(request, "tournaments/call.html", found)
    response = HttpResponse(status=204)
    response.delete_cookie(COOKIE, samesite="Lax")
    return response
