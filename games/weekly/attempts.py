"""One attempt for each member at each deal."""

from django.utils.translation import gettext as _

from games.clubs import membership
from games.models import Member, Result, Table, WeekAttempt
from games.models.game import stored_rules
from games.set_deals import dealing
from games.tables.refusals import NotPossible
from games.tables.snapshot import Snapshot
from games.weekly import weeks
from games.weekly.kind import WeeklyTable


def start(key: str, identity: str | None, deal_id: str, member_id: str, pace: str) -> str:
    """The key of the table, which is dealt only the first time."""
    with membership.as_member(key, identity) as me:
        here = {str(each.pk): each for each in membership.on_the_device(me)}
        deals = {str(deal.pk): deal for deal in weeks.deals_of(me.club, weeks.this_week())}
        member, deal = here.get(member_id or str(me.pk)), deals.get(deal_id)
        if deal is None:
            raise NotPossible(_("That week has closed. These are the new week’s deals."))
        if member is None or member.player is None:
            raise NotPossible(_("That person is no longer a member."))
        if made := deal.attempts.filter(member=member).first():
            if made.game is None:
                raise NotPossible(_("There is one attempt at each deal."))
            return made.game.match.table.key
        rules = stored_rules(**deal.rules)
        table = dealing.sit_down(
            WeeklyTable,
            member.player,
            member.name,
            deal,
            rules,
            weeks.LEVEL,
            club=me.club,
            pace=pace,
        )
        deal.attempts.create(member=member, game=Table.objects.get(key=table).game)
        return table


def note_end(table: Snapshot, **kwargs: object) -> None:
    """A game that ends after its week has closed changes no score."""
    if not WeeklyTable.is_at(table) or table.deal is None:
        return
    attempt = WeekAttempt.objects.filter(game=table.deal.id)
    attempt.update(is_over=True)
    result = Result.objects.get(game=table.deal.id, position=dealing.SEAT)
    attempt.filter(deal__week=weeks.this_week()).update(place=result.place, points=result.points)


def merge(spare: Member, kept: Member, **kwargs: object) -> None:
    for attempt in spare.week_attempts.all():
        both = WeekAttempt.objects.filter(deal=attempt.deal_id, member__in=[spare, kept])
        for other in sorted(both, key=lambda each: dealing.precedence(each.game))[1:]:
            if other.game:
                dealing.give_up(other.game)
            other.delete()
        both.update(member=kept)
