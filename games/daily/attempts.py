"""Starting the daily deal: one attempt a day, and any amount of practice on days gone by."""

from datetime import date, timedelta

from django.db import transaction

from accounts.models import Player
from games.capacity.fair_pool import Visitor
from games.coach import reviews
from games.coach.review_queue import MOST_FOR_A_BROWSER
from games.daily import days, standings
from games.daily.kinds import DailyAttempt, DailyPractice, OfADay
from games.models import Attempt, DailyDeal, Progress, Result, Table
from games.set_deals import dealing
from games.tables import opening
from games.tables.snapshot import Snapshot
from games.words import aliases

SEAT = dealing.SEAT


def start(player: Player, *, name: str, pace: str, zone: str = "") -> str:
    """The key of this player's table for today, which is dealt only the first time."""
    deal = days.deal_for(days.today())
    with transaction.atomic():
        opening.one_at_a_time(player)
        made = Attempt.objects.filter(deal=deal, player=player)
        if key := made.values_list("result__game__match__table__key", flat=True).first():
            return str(key)
        key = _seat(player, name, DailyAttempt, deal, pace)
        result = Result.objects.get(game__match__table__key=key)
        Attempt.objects.create(
            deal=deal,
            player=player,
            result=result,
            ranked=bool(player.user_id),
            zone=zone,
            alias=aliases.new("", ()),
        )
    return key


def practise(player: Player, day: date, *, name: str, pace: str) -> str:
    return _seat(player, name, DailyPractice, days.deal_for(day), pace)


@transaction.atomic
def hand_over(guest: Player, account: Player) -> None:
    """A guest's attempts become the account's, unranked. A day keeps only one."""
    opening.one_at_a_time(account)
    taken = DailyDeal.objects.filter(attempts__player=account)
    for attempt in Attempt.objects.filter(player=guest, deal__in=taken):
        own = Attempt.objects.get(player=account, deal=attempt.deal_id)
        # One that the account has ended may be in the ranking, and stays there.
        is_over = own.result.game.status != Progress.PLAYING
        spare = (
            attempt
            if is_over
            else max(own, attempt, key=lambda a: dealing.precedence(a.result.game))
        )
        dealing.give_up(spare.result.game)
        spare.delete()
    Attempt.objects.filter(player=guest).update(player=account)


def review_when_over(table: Snapshot, **kwargs: object) -> None:
    """Accuracy splits equal places, so every attempt is reviewed without being asked."""
    over = DailyAttempt.is_at(table) and table.status == Table.Status.FINISHED
    if over and table.deal:
        reviews.see_to(table.deal.replay_key, SEAT, Visitor(str(table.people[0].identity), ""))


def review_the_unreviewed() -> None:
    """A ranking is short of any review that failed, whether or not its player comes back."""
    for day in (days.today() - timedelta(days=1), days.today()):
        for replay_key in standings.unreviewed(day)[:MOST_FOR_A_BROWSER]:
            reviews.see_to(replay_key, SEAT, Visitor(str(day), ""))


def _seat(player: Player, name: str, kind: type[OfADay], deal: DailyDeal, pace: str) -> str:
    return dealing.sit_down(kind, player, name, deal, days.RULES, days.LEVEL, daily=deal, pace=pace)
