"""The pictures that links carry in a chat."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils import translation
from django.utils.translation import gettext, gettext_noop
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.replays import preview
from sevens_site.home_screen import language_asked

HEADLINES = {
    "table": gettext_noop("Come and play"),
    "club": gettext_noop("Join the club"),
    "tournament": gettext_noop("Tournament"),
    "puzzle": gettext_noop("Can you find it?"),
    "guide": gettext_noop("How to play"),
    "daily": gettext_noop("Daily deal"),
}


@require_safe
@cache_control(public=True, max_age=24 * 60 * 60)
def poster(request: HttpRequest, kind: str) -> HttpResponse:
    if kind not in HEADLINES:
        raise Http404
    with translation.override(language_asked(request)):
        picture = preview.poster(gettext("Sevens"), gettext(HEADLINES[kind]))
    return HttpResponse(picture, content_type="image/png")
