"""What the deals of the week add to their tables and replays, and to a person's data."""

from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.identity import players_of
from accounts.models import Owner
from games.clubs import membership
from games.live import panels
from games.models import WeekAttempt
from games.set_deals import marks
from games.tables import events
from games.tables.snapshot import Snapshot
from games.weekly import attempts, weeks
from games.weekly.kind import WeeklyTable


@receiver(signals.data_requested)
def section(user: Owner, **kwargs: object) -> dict[str, Any]:
    rows = WeekAttempt.objects.filter(member__player__in=players_of(user)).order_by("pk")
    columns = "deal__club__name", "member__name", "deal__week", "deal__number", "place", "points"
    names = "club", "name", "week", "deal", "place", "points"
    found = [dict(zip(names, row, strict=True)) for row in rows.values_list(*columns)]
    return {"deals_of_the_week": found}


def is_late(table: Snapshot, identity: str | None) -> bool:
    """At a result, the turn's clock has stopped at the last move."""
    began, ended = map(weeks.week_of, (table.created_at, table.turn_started_at))
    return WeeklyTable.is_at(table) and began != ended


events.game_ended.connect(attempts.note_end)
membership.merging.connect(attempts.merge)
marks.sources.append(weeks.unmarked)
panels.add("weekly", "tag leaving way_on", WeeklyTable.is_at)
panels.add("weekly", "result_note", is_late)
