from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.cookies import YEAR
from accounts.models import Avatar


@require_safe
@cache_control(private=True, max_age=YEAR, immutable=True)
def avatar(request: HttpRequest, key: str) -> HttpResponse:
    """For anyone who has the address. A page may outlive a picture, and then gets a stand-in."""
    if found := Avatar.objects.filter(key=key).first():
        return HttpResponse(bytes(found.image), content_type="image/webp")
    return HttpResponse(render_to_string("account/nobody.svg"), content_type="image/svg+xml")
