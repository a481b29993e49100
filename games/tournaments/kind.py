"""A tournament's table. Every table of a round has the same deal."""

from django.db.models import F, QuerySet
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.clubs.group import ClubGroup
from games.memberships.groups import GroupTable
from games.models import Game, Sitting, Table, Tournament
from games.models.membership import REMOVED
from games.tables.kinds import Secret
from games.tables.snapshot import Snapshot
from games.tournaments.group import TournamentGroup

SAME_DEAL = _("Every table has the same deal, so you can watch only after your own game has ended.")


class TournamentTable(GroupTable):
    name, group, title = "tournament", TournamentGroup, _("Tournament")
    has_company = hurries = True
    has_host = hints = review = replay = False
    no_rematch = _("The next round starts by itself.")

    def why_closed(self, table: Snapshot, identity: str | None) -> str:
        if (objection := super().why_closed(table, identity)) or table.seat_of(identity):
            return objection
        club = (
            Tournament.objects.filter(key=table.group_key)
            .values_list("club__key", flat=True)
            .first()
        )
        if club and ClubGroup.status_of(club, identity) == REMOVED:
            return str(ClubGroup.you_are_removed)
        if _is_in_this_round(table.id) and not _has_finished(table.group_key, identity):
            return str(SAME_DEAL)
        return ""

    def secret(self, game: Game) -> Secret | None:
        why = _("Other tables are still playing this deal. It opens when the round has ended.")
        return Secret(str(why)) if _is_in_this_round(game.match.table_id) else None

    def back_url(self, row: Table) -> str:
        return reverse("tournament", args=[self.group_key(row)])


def _this_round() -> QuerySet[Sitting]:
    return Sitting.objects.filter(
        round=F("entrant__tournament__round"), entrant__tournament__status=Tournament.Status.PLAYING
    )


def _is_in_this_round(table_id: int) -> bool:
    return _this_round().filter(table=table_id).exists()


def _has_finished(key: str, identity: str | None) -> bool:
    mine = _this_round().filter(
        entrant__tournament__key=key, entrant__player__identity=identity or ""
    )
    return mine.exclude(table__status=Table.Status.PLAYING).exists()
