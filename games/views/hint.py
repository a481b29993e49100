"""The Hint button."""

from __future__ import annotations

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from accounts.identity import identity_of
from games import hints, words
from games.coach_words import reason_for
from games.refusals import Refused
from games.views.actions import visible_table


@require_POST
def hint(request: HttpRequest, key: str) -> HttpResponse:
    table = visible_table(request, key)
    try:
        view = hints.grant(table, identity_of(request), request.POST.get("version", ""))
    except Refused as refusal:
        reply = {"refusal": str(refusal)}
        return JsonResponse(reply, status=refusal.status, headers=refusal.headers)
    move, reason = hints.suggest(view)
    shown, said = reason_for(move, reason), reason_for(move, reason, words.spoken)
    return JsonResponse({"move": str(move), "shown": shown, "said": said})
