from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.identity import player_of
from games.lesson.opening import start_lesson
from games.live.names import account_name


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    return redirect("table", start_lesson(player_of(request), account_name(request)))
