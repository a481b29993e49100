from typing import NamedTuple

from django import template

from games.coach import reviews
from games.models import Review

register = template.Library()

LONGEST_WAIT_MS = 20_000


class Wait(NamedTuple):
    ahead: int
    ask_every: str


@register.simple_tag
def wait_for(review: Review | None, soonest_ms: int = 1000) -> Wait:
    """A page far back in the line asks seldom, or its polls would take the reviews' time."""
    ahead = reviews.ahead_of(review) if review else 0
    return Wait(ahead, f"{min(soonest_ms + 1000 * ahead, LONGEST_WAIT_MS)}ms")
