"""Which week it is, and its deals."""

from datetime import UTC, date, datetime, time, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.clubs.group import ClubGroup
from games.models import Club, Game, WeekAttempt, WeekDeal
from games.models.game import stored_rules
from games.set_deals import dealing, marks

DEALS, LEVEL = 3, "normal"
WEEK = timedelta(weeks=1)
TURNS_AT = time(12, tzinfo=UTC)  # on Monday, when Sunday has ended everywhere


def this_week() -> date:
    return week_of(timezone.now())


def week_of(moment: datetime) -> date:
    day = (moment.astimezone(UTC) - timedelta(hours=TURNS_AT.hour)).date()
    return day - timedelta(days=day.weekday())


def end_of(week: date) -> datetime:
    return datetime.combine(week + WEEK, TURNS_AT)


def deals_of(club: Club, week: date) -> list[WeekDeal]:
    """This week's are made for the first to look. Of two at once, the constraint lets one win."""
    rows = club.week_deals.filter(week=week).order_by("number")
    if week == this_week() and not rows.exists():
        rules = stored_rules(**club.rules)
        made = (
            WeekDeal(club=club, week=week, number=number, rules=club.rules, **dealing.fresh(rules))
            for number in range(1, DEALS + 1)
        )
        with ClubGroup.editing(club.key):  # or it might be deleted meanwhile
            WeekDeal.objects.bulk_create(made, ignore_conflicts=True)
    return list(rows)


def unmarked() -> list[marks.Unmarked]:
    rows = WeekDeal.objects.filter(week__gte=this_week() - WEEK, mark_place=None)
    return [
        marks.Unmarked(WeekDeal, pk, stored_rules(**rules), LEVEL)
        for pk, rules in rows.values_list("pk", "rules")
    ]


def secret_games() -> QuerySet[Game]:
    attempts = WeekAttempt.objects.filter(deal__week__gte=this_week())
    return Game.objects.filter(pk__in=attempts.exclude(game=None).values("game"))
