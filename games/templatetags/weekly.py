from typing import Any

from django import template

from games.models import Club
from games.weekly import standings, weeks

register = template.Library()


@register.inclusion_tag("weekly/last_week.html")
def last_week(club: Club) -> dict[str, Any]:
    monday = weeks.this_week() - weeks.WEEK
    return {"key": club.key, "monday": monday.isoformat(), "winners": standings.last_winners(club)}
