"""What a tournament adds to its tables and replays, and how it hears of accounts."""

from datetime import timedelta
from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.identity import identity_for
from accounts.models import Owner, Player
from games.clubs.group import ClubGroup
from games.live import pages, panels, scheduler
from games.memberships import groups
from games.models import Entrant, Tournament
from games.tournaments import entering, presenter, rounds
from games.tournaments.kind import TournamentTable


@receiver(signals.data_requested)
def entries(user: Owner, **kwargs: object) -> dict[str, Any]:
    rows = (
        Entrant.objects.filter(player__identity=identity_for(user))
        .select_related("tournament")
        .order_by("pk")
    )
    organised = Tournament.objects.filter(organiser__identity=identity_for(user)).order_by("pk")
    return {
        "tournaments": [
            {
                "tournament": entry.tournament.name,
                "name": entry.name,
                "status": entry.status,
                "rounds": list(
                    entry.sittings.filter(round__lte=entry.tournament.round)
                    .order_by("round")
                    .values("round", "score")
                ),
            }
            for entry in rows
        ],
        "tournaments_organised": list(organised.values("name", "rules", "status", "created_at")),
    }


@signals.on_deletion
def withdraw(instance: Owner, **kwargs: object) -> None:
    if player := Player.objects.filter(identity=identity_for(instance)).first():
        entering.forget(player)


signals.guest_claimed.connect(entering.follow_guest)
groups.removed.connect(entering.follow_removal, sender=ClubGroup)
groups.let_back.connect(entering.follow_letting_back, sender=ClubGroup)
groups.moved.connect(entering.follow_move, sender=ClubGroup)
scheduler.add_each("advance tournaments", timedelta(seconds=1), rounds.running, rounds.advance)
scheduler.add("end forgotten tournaments", timedelta(hours=1), rounds.end_forgotten)
pages.kinds["tournament"] = pages.Page(presenter.draw_page, is_urgent=True, attend=entering.attend)
pages.kinds["screen"] = pages.Page(presenter.draw_screen, is_urgent=True)
panels.add("tournaments", "head tag way_on", TournamentTable.is_at)
