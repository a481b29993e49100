"""What a group's live page says of its places."""

from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.safestring import SafeString

from games.live import pages

TOLD_FOR = timedelta(minutes=5)


class Movements(NamedTuple):
    asked: tuple[tuple[str, str, str], ...]  # each place's id and name, and the asker's id
    moved: tuple[str, ...]  # the names of those who have just changed browser


def movements(places: QuerySet[Any]) -> Movements:
    lately = timezone.now() - TOLD_FOR
    rows = list(places.filter(Q(asked_by__isnull=False) | Q(moved_at__gt=lately)).order_by("pk"))
    return Movements(
        tuple((str(row.pk), row.name, str(row.asked_by_id)) for row in rows if row.asked_by_id),
        tuple(row.name for row in rows if not row.asked_by_id),
    )


def movements_html(kind: str, key: str, found: Movements, is_leader: bool) -> SafeString:
    asked = found.asked if is_leader else ()
    return pages.part(
        "memberships/movements.html", kind=kind, key=key, asked=asked, moved=found.moved
    )
