"""The public pages: their twins in each language, and what search engines are told of them.

Every other page is noindex. An address with no prefix like /ja/ follows the visitor's language.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.sitemaps import Sitemap
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, reverse, set_urlconf
from django.urls.resolvers import URLResolver
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.puzzles import ladder
from sevens_site.guide.regional import REGIONAL

PREFIXED = [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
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
    "ranks": _(
        "Learn Sevens by climbing: ten kyu and five dan, against rivals with their own styles."
    ),
    "puzzles": _PUZZLES,
    "puzzle": _PUZZLES,
    **{name: game.description for name, game in REGIONAL.items()},
}
# Where the public pages' links and buttons lead. These too have twins, but noindex.
LINKED = {
    *("with-friends", "open-table", "online", "lesson", "history", "leaderboard", "house-rules"),
    *("daily-past", "own-puzzle", "puzzle-whose", "puzzle-show"),
    *("account_login", "account_signup", "privacy"),
}


def twins_of(patterns: list[Any]) -> list[Any]:
    twins: list[Any] = []
    for each in patterns:
        if isinstance(each, URLResolver):
            twins.append(URLResolver(each.pattern, twins_of(each.url_patterns)))
        elif each.name in DESCRIPTIONS or each.name in LINKED:
            view = _in_its_language(each.callback)
            twins.append(URLPattern(each.pattern, view, each.default_args, each.name))
    return twins


def _in_its_language(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def twin(request: HttpRequest, **parts: str) -> HttpResponse:
        usual, language = translation.get_language(), _prefix_of(request)
        translation.activate(language)
        set_urlconf("sevens_site.twin_urls")  # Django resets it after the request
        response = view(request, **parts)
        # So that the game that they start here is in this language too. A look changes no choice.
        if request.method == "POST" and language != usual:
            response.set_cookie(
                settings.LANGUAGE_COOKIE_NAME,
                language,
                max_age=settings.LANGUAGE_COOKIE_AGE,
                secure=settings.LANGUAGE_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    return twin


def _prefix_of(request: HttpRequest) -> str:
    first = request.path_info.split("/")[1]
    return first if first in PREFIXED else ""


def _address(plain: str, language: str | None) -> str:
    return f"/{language}{plain}" if language in PREFIXED else plain


def context(request: HttpRequest) -> dict[str, Any]:
    """`public` is for `parts/search.html`, and `twin_of` for the language switch."""
    found: dict[str, Any] = {"site_url": f"{request.scheme}://{request.get_host()}"}
    match, plain = request.resolver_match, request.path
    if match is None or match.namespace:
        return found
    if prefix := _prefix_of(request):
        plain = plain.removeprefix(f"/{prefix}")
        found["twin_of"] = request.get_full_path().removeprefix(f"/{prefix}")
    if match.url_name in DESCRIPTIONS:
        twins = {code: _address(plain, code) for code in [*dict(settings.LANGUAGES), "x-default"]}
        found["public"] = {"description": DESCRIPTIONS[match.url_name], "twins": twins}
    return found


class PublicPages(Sitemap):  # type: ignore[type-arg]
    i18n = alternates = x_default = True

    def items(self) -> list[str]:
        """/puzzles/ leads each visitor to a different puzzle, so an easy one stands for it."""
        pages = [reverse(name) for name in DESCRIPTIONS if not name.startswith("puzzle")]
        return [*pages, reverse("puzzle", args=[ladder.first().key])]

    def location(self, item: str) -> str:
        return _address(item, translation.get_language())


@require_safe
@cache_control(public=True, max_age=3600)
def robots(request: HttpRequest) -> HttpResponse:
    """Private pages are not listed: a crawler must fetch one to see its noindex."""
    text = "User-agent: *\nDisallow: /admin/\n"
    if not settings.SEVENS_SCHOOL:
        text += f"\nSitemap: {request.build_absolute_uri(reverse('sitemap'))}\n"
    return HttpResponse(text, content_type="text/plain")
