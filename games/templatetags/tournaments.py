from typing import Any

from django import template
from django.http import HttpRequest

from games.tournaments import calling

register = template.Library()


@register.inclusion_tag("tournaments/caller.html")
def call_to_table(request: HttpRequest | None) -> dict[str, Any]:
    if not request or calling.COOKIE not in request.COOKIES:
        return {}
    return {"is_entered": True} | calling.context(request, request.path)
