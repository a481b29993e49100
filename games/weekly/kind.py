"""A member's table for one of their club's deals."""

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.clubs.group import ClubGroup
from games.memberships.groups import GroupTable
from games.models import Game, Member, Table, WeekDeal
from games.models.membership import IN
from games.tables.kinds import Secret
from games.tables.snapshot import Snapshot
from games.weekly import weeks
from games.words import all_of, isolated
from rules_engine import Move


class WeeklyTable(GroupTable):
    name, group, title = "weekly", ClubGroup, _("Deals of the week")
    hints = shows_hand = False
    no_rematch = _("There is one attempt at each deal.")

    def why_not(self, table: Snapshot, identity: str | None, move: Move) -> str:
        """A removed member keeps the seat, so that letting them back loses no attempt."""
        return self.why_removed(table, identity)

    def why_removed(self, table: Snapshot, identity: str | None) -> str:
        """A child's table closes when the child is removed, whoever's device it is."""
        return super().why_removed(table, table.people[0].identity)

    def secret(self, game: Game) -> Secret | None:
        if (deal := _open_deal(game.match.table)) is None:
            return None
        over = deal.attempts.filter(is_over=True, member__status=IN)
        people = [
            *over.values_list("member__player__identity", "member__player__keeper__identity"),
            *game.results.values_list("player__identity", "player__keeper__identity"),
        ]
        why = _(
            "This is one of a club’s deals of the week. Play it first, or wait until the week ends."
        )
        return Secret(str(why), frozenset(each for pair in people for each in pair if each))

    def spoiler(self, game_id: int, identity: str | None) -> str:
        """On a shared device, only the people know which of them is looking."""
        table = Table.objects.filter(game=game_id).first()
        if table is None or (deal := _open_deal(table)) is None:
            return ""
        here = Q(player__identity=identity or "") | Q(player__keeper__identity=identity or "")
        done = deal.attempts.filter(Q(is_over=True) | Q(game=game_id)).values("member")
        members = Member.objects.filter(here, club=deal.club_id, status=IN).exclude(pk__in=done)
        if not (names := list(members.order_by("pk").values_list("name", flat=True))):
            return ""
        text = _("This shows the cards of a deal that is still to be played by %(names)s.")
        return text % {"names": all_of(list(map(isolated, names)))}

    def back_url(self, row: Table) -> str:
        deal = _deals(row).first()
        if row.club is None or deal is None:
            return super().back_url(row)
        return reverse("club-past-week", args=[row.club.key, deal.week])


def _deals(table: Table) -> QuerySet[WeekDeal]:
    """By its seed, since the table's attempt may have given way to another."""
    return WeekDeal.objects.filter(club=table.club_id or 0, secret=table.start["seed"])


def _open_deal(table: Table) -> WeekDeal | None:
    return _deals(table).filter(week__gte=weeks.this_week()).first()
