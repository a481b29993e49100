from typing import Any

from django import template
from django.http import HttpRequest

from accounts.identity import identity_of
from games.ranks import presenter

register = template.Library()


@register.inclusion_tag("ranks/line.html")
def rank_line(request: HttpRequest) -> dict[str, Any]:
    return presenter.summary(identity_of(request))
