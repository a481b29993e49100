from django import template
from django.http import HttpRequest
from django.urls import reverse

register = template.Library()


@register.simple_tag
def url_and_back(name: str, request: HttpRequest) -> str:
    """The log-in or sign-up page, set to return here: to the table, in the middle of a game."""
    if "/accounts/" in request.path:
        back = request.POST.get("next") or request.GET.get("next")  # allauth checks it
    else:
        back = request.get_full_path() if request.method == "GET" else None
    return reverse(name, query={"next": back} if back and back != "/" else None)
