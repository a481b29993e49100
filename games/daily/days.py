"""Which day it is, which days can be played, and each day's deal."""

from datetime import UTC, date, datetime, time, timedelta

from django.db.models import QuerySet
from django.utils import timezone

import rules_engine
from games.models import DailyDeal, Game
from games.set_deals import dealing, marks

RULES, PLAYERS, LEVEL = rules_engine.Rules(), dealing.PLAYERS, "hard"
WEEK = 7


def today() -> date:
    return timezone.now().astimezone(UTC).date()


def end_of(day: date) -> datetime:
    return datetime.combine(day + timedelta(days=1), time(), UTC)


def is_secret(game: Game) -> bool:
    """Whether this is today's deal, which others may still have to play."""
    daily = game.match.table.daily
    return daily is not None and daily.day >= today()


def secret_games() -> QuerySet[Game]:
    return Game.objects.filter(match__table__daily__day__gte=today())


def deal_for(day: date) -> DailyDeal:
    """Shuffled for the first person to play it. Of two at once, the unique day lets one win."""
    return DailyDeal.objects.get_or_create(day=day, defaults=dealing.fresh(RULES))[0]


def unmarked() -> list[marks.Unmarked]:
    rows = DailyDeal.objects.filter(day__gte=today() - timedelta(days=WEEK), mark_place=None)
    return [marks.Unmarked(DailyDeal, pk, RULES, LEVEL) for pk in rows.values_list("pk", flat=True)]


def can_practise(day: date) -> bool:
    return day in _last_week() or (day < today() and DailyDeal.objects.filter(day=day).exists())


def before(day: date) -> list[date]:
    """A week's worth of earlier days to practise, latest first."""
    stored = DailyDeal.objects.filter(day__lt=day).order_by("-day").values_list("day", flat=True)
    found = {*stored[:WEEK], *(past for past in _last_week() if past < day)}
    return sorted(found, reverse=True)[:WEEK]


def _last_week() -> list[date]:
    """Open even if nobody played them, so that a new site has something to practise."""
    return [today() - timedelta(days=back) for back in range(1, WEEK + 1)]
