"""What the deals of the week add to their tables and replays, and to a person's data."""

from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.identity import players_of
from accounts.models import Owner
from games.clubs import membership
from games.clubs.group import ClubGroup
from games.live import panels
from games.memberships import groups
from games.models import WeekAttempt
from games.replays import finding
from games.set_deals import marks
from games.tables import events
from games.weekly import attempts, weeks


@receiver(signals.data_requested)
def section(user: Owner, **kwargs: object) -> dict[str, Any]:
    rows = WeekAttempt.objects.filter(member__player__in=players_of(user)).order_by("pk")
    columns = "deal__club__name", "member__name", "deal__week", "deal__number", "place", "points"
    names = "club", "name", "week", "deal", "place", "points"
    found = [dict(zip(names, row, strict=True)) for row in rows.values_list(*columns)]
    return {"deals_of_the_week": found}


events.game_ended.connect(attempts.note_end)
groups.moved.connect(attempts.follow_move, sender=ClubGroup)
membership.merging.connect(attempts.merge)
finding.secrets[attempts.ORIGIN] = attempts.secret
marks.sources.append(weeks.unmarked)
panels.add("weekly", "tag leaving way_on", lambda table, me: table.policy.origin == attempts.ORIGIN)
