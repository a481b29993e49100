"""The public pages: their Japanese addresses, and what search engines are told of them.

Every other address follows the visitor's language, and is noindex.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.sitemaps import Sitemap
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, get_resolver, path, reverse
from django.urls.resolvers import URLResolver
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.puzzles import ladder

JAPANESE = "ja"
_PUZZLES = _("Sevens puzzles: find the best move, and a coach tells you why it is the best.")
DESCRIPTIONS = {
    "home": _(
        "Play the card game Sevens (Fan Tan, Parliament, Shichinarabe) free in your browser."
    ),
    "rules": _("The rules of Sevens in four steps, with pictures, and every common house rule."),
    "strategy": _(
        "How to win at Sevens: which card to play, which to hold back, and when to pass."
    ),
    "faq": _("Short answers about Sevens: passes, elimination, ratings, and playing with friends."),
    "daily": _("One Sevens deal a day, the same for everyone. Play it once, and compare."),
    "puzzles": _PUZZLES,
    "puzzle": _PUZZLES,
    "fan-tan": _("The rules of the card game Fan Tan, and a free game against the computer."),
    "parliament": _("The rules of the card game Parliament, and a free game against the computer."),
    "badam-satti": _("The rules of Badam Satti, and a free game against the computer."),
    "shichinarabe": _("The rules of Shichinarabe, and a free game against the computer."),
}


def japanese_twins(patterns: list[Any]) -> list[URLPattern]:
    twins = []
    for each in patterns:
        if isinstance(each, URLResolver) and not str(each.pattern):
            twins += japanese_twins(each.url_patterns)
        elif getattr(each, "name", None) in DESCRIPTIONS:
            view = _in_japanese(each.callback)
            twins.append(path(str(each.pattern), view, each.default_args, each.name))
    return twins


def _in_japanese(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def twin(request: HttpRequest, **parts: str) -> HttpResponse:
        was_japanese = translation.get_language() == JAPANESE
        translation.activate(JAPANESE)
        response = view(request, **parts)
        if target := response.get("Location"):
            response["Location"] = _twin_of(target)
        # So that the game that they start here is in Japanese too. A look changes no choice.
        has_chosen = settings.LANGUAGE_COOKIE_NAME in request.COOKIES
        if not was_japanese and (request.method == "POST" or not has_chosen):
            response.set_cookie(
                settings.LANGUAGE_COOKIE_NAME,
                JAPANESE,
                max_age=settings.LANGUAGE_COOKIE_AGE,
                secure=settings.LANGUAGE_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    return twin


def _twin_of(address: str) -> str:
    is_public = get_resolver().resolve(address.partition("?")[0]).view_name in DESCRIPTIONS
    return f"/{JAPANESE}{address}" if is_public else address


def context(request: HttpRequest) -> dict[str, Any]:
    """`public` is for `parts/search.html`, and `prefix` keeps a Japanese page's links Japanese."""
    match = request.resolver_match
    site = f"{request.scheme}://{request.get_host()}"
    if match is None or match.url_name not in DESCRIPTIONS or match.namespace not in ("", JAPANESE):
        return {"site_url": site}
    plain = request.path.removeprefix(f"/{JAPANESE}") if match.namespace else request.path
    public = {"description": DESCRIPTIONS[match.url_name], "plain": plain}
    return {"site_url": site, "public": public, "prefix": match.namespace and f"/{JAPANESE}"}


class PublicPages(Sitemap):  # type: ignore[type-arg]
    i18n = alternates = x_default = True

    def items(self) -> list[str]:
        """/puzzles/ leads each visitor to a different puzzle, so an easy one stands for it."""
        pages = [reverse(name) for name in DESCRIPTIONS if not name.startswith("puzzle")]
        return [*pages, reverse("puzzle", args=[ladder.first().key])]

    def location(self, item: str) -> str:
        return f"/{JAPANESE}{item}" if translation.get_language() == JAPANESE else item


@require_safe
@cache_control(public=True, max_age=3600)
def robots(request: HttpRequest) -> HttpResponse:
    """Private pages are not listed: a crawler must fetch one to see its noindex."""
    sitemap = request.build_absolute_uri(reverse("sitemap"))
    text = f"User-agent: *\nDisallow: /admin/\n\nSitemap: {sitemap}\n"
    if settings.SEVENS_SCHOOL:
        text = "User-agent: *\nDisallow: /\n"
    return HttpResponse(text, content_type="text/plain")
