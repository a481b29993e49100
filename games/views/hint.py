"""The Hint button."""

from __future__ import annotations

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from accounts.identity import identity_of
from games import background, hints, words
from games.coach_words import reason_for
from games.refusals import Refused
from games.views.actions import visible_table
from rules_engine import View


@require_POST
async def hint(request: HttpRequest, key: str) -> HttpResponse:
    try:
        view = await sync_to_async(_grant)(request, key)
    except Refused as refusal:
        return JsonResponse({"refusal": str(refusal)}, status=refusal.status)
    move, reason = await background.think(hints.suggest, view)
    shown, said = reason_for(move, reason), reason_for(move, reason, words.spoken)
    return JsonResponse({"move": str(move), "shown": shown, "said": said})


def _grant(request: HttpRequest, key: str) -> View:
    table = visible_table(request, key)
    return hints.grant(table, identity_of(request), request.POST.get("version", ""))
