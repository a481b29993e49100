"""What a phone needs to put Sevens on its home screen.

A browser asks for these without cookies, so the language is in the address.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

NIGHT = "#0c1f1a"

for_anyone = cache_control(public=True, no_cache=True)


@require_safe
@for_anyone
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"img/icon-{side}.png"), "sizes": f"{side}x{side}", "purpose": purpose}
        for side in (192, 512)
        for purpose in ("any", "maskable")
    ]
    with translation.override(language_asked(request)):
        described = {
            "name": _("Sevens"),
            "start_url": reverse("home"),
            "display": "standalone",
            "background_color": NIGHT,
            "theme_color": NIGHT,
            "icons": icons,
        }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
@for_anyone
def service_worker(request: HttpRequest) -> HttpResponse:
    script = render_to_string("home_screen/worker.js", {"language": language_asked(request)})
    return HttpResponse(script, content_type="text/javascript")


@require_safe
@for_anyone
def offline(request: HttpRequest) -> HttpResponse:
    """Drawn without the request, since the browser keeps it for whoever comes next."""
    with translation.override(language_asked(request)):
        return HttpResponse(render_to_string("home_screen/offline.html"))


def language_asked(request: HttpRequest) -> str:
    asked = request.GET.get("language", "")
    return asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
