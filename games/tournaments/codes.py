"""Wrong guesses at codes are limited by address, and a class shares one."""

from django.core.cache import cache
from django.http import HttpRequest

from games.capacity.limits import visitor_of
from games.models import Tournament
from games.tournaments.forms import CodeForm
from games.tournaments.rounds import KEPT_OPEN


def note_address(request: HttpRequest, tournament: Tournament) -> None:
    """Someone there has the code or the link, so guessing that code would gain them nothing."""
    cache.set(_key(request, tournament), True, KEPT_OPEN.total_seconds())


def is_from_the_class(request: HttpRequest) -> bool:
    form = CodeForm(request.POST)
    form.is_valid()
    tournament = form.cleaned_data.get("code")
    return tournament is not None and bool(cache.get(_key(request, tournament)))


def _key(request: HttpRequest, tournament: Tournament) -> str:
    return f"class:{tournament.key}:{visitor_of(request).address}"
