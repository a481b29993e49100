"""What a group's live page says of memberships that are moving to another browser."""

from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.safestring import SafeString

from games.live import pages
from games.memberships.groups import device_of

TOLD_FOR = timedelta(minutes=5)


class Question(NamedTuple):
    member_id: str
    name: str
    asker_id: str
    device: str  # where the member plays now


class Movements(NamedTuple):
    asked: tuple[Question, ...]
    moved: tuple[str, ...]  # the names of those who have just changed browser


def movements(members: QuerySet[Any]) -> Movements:
    lately = timezone.now() - TOLD_FOR
    asked = members.filter(asked_by__isnull=False, refused=False).exclude(player=None)
    return Movements(
        tuple(
            Question(str(row.pk), row.name, str(row.asked_by_id), device_of(row.player))
            for row in asked.order_by("pk")
        ),
        tuple(members.filter(moved_at__gt=lately).order_by("pk").values_list("name", flat=True)),
    )


def movements_html(
    group: str, key: str, found: Movements, identity: str | None, is_leader: bool
) -> SafeString:
    asked = tuple(each for each in found.asked if is_leader or each.device == identity)
    return pages.part(
        "memberships/movements.html", group=group, key=key, asked=asked, moved=found.moved
    )
