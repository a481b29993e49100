"""One attempt for each member at each deal."""

from django.utils.translation import gettext as _

from accounts.models import Player
from games import tables
from games.clubs import membership
from games.clubs.group import ClubGroup
from games.memberships import moving
from games.memberships.groups import TableGroup
from games.models import Game, Member, Result, Table, WeekAttempt, WeekDeal
from games.models.game import stored_rules
from games.replays.finding import Secret
from games.set_deals import dealing
from games.tables import matches
from games.tables.policy import Policy
from games.tables.refusals import NotPossible
from games.tables.snapshot import Snapshot
from games.weekly import weeks

ORIGIN = "week"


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
        rules, origin = stored_rules(**deal.rules), Policy(ORIGIN, str(deal.pk))
        table = dealing.sit_down(
            member.player, member.name, deal, rules, weeks.LEVEL, origin, pace=pace
        )
        deal.attempts.create(member=member, game=Table.objects.get(key=table).game)
        return table


def note_end(table: Snapshot, **kwargs: object) -> None:
    """A game that ends after its week has closed changes no score."""
    if table.policy.origin != ORIGIN or table.deal is None:
        return
    attempt = WeekAttempt.objects.filter(game=table.deal.id)
    attempt.update(is_over=True)
    result = Result.objects.get(game=table.deal.id, position=dealing.SEAT)
    attempt.filter(deal__week=weeks.this_week()).update(place=result.place, points=result.points)


def secret(game: Game, policy: Policy) -> Secret | None:
    deal = WeekDeal.objects.filter(pk=policy.of, week__gte=weeks.this_week()).first()
    if deal is None:
        return None
    over = deal.attempts.filter(is_over=True, member__status=Member.Status.IN)
    own = game.results.values_list("player__identity", "player__keeper__identity")
    people = [*over.values_list("member__player__identity", flat=True), *(own.first() or ())]
    why = _(
        "This is one of a club’s deals of the week. Play it first, or wait until the week ends."
    )
    return Secret(why, frozenset(filter(None, people)))


def follow_move(group: ClubGroup, newcomer: Player, **kwargs: object) -> None:
    """An unfinished attempt goes on in the new browser."""
    playing = (
        group.place_of(newcomer.identity).week_attempts.filter(is_over=False).exclude(game=None)
    )
    for key in list(playing.values_list("game__match__table__key", flat=True)):
        with TableGroup.editing(key) as table:
            moving.hand_over(table, table.places.get(position=dealing.SEAT), newcomer)


def merge(spare: Member, kept: Member, **kwargs: object) -> None:
    """Of two attempts at one deal, the earlier stands."""
    for attempt in spare.week_attempts.all():
        both = WeekAttempt.objects.filter(deal=attempt.deal_id, member__in=[spare, kept])
        for later in both.order_by("pk")[1:]:
            if later.game and not later.is_over:
                with tables.editing(later.game.match.table.key) as table:
                    matches.abandon(table)
            later.delete()
        both.update(member=kept)
