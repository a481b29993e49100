"""Which day it is, which days can be played, and each day's deal."""

import secrets
from datetime import UTC, date, datetime, time, timedelta

from django.db.models import QuerySet
from django.utils import timezone

import rules_engine
from games.models import DailyDeal, Game
from games.tables.matches import shuffled

RULES, PLAYERS, LEVEL = rules_engine.Rules(), 4, "hard"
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
    hands = shuffled(RULES, PLAYERS)
    fresh = {"hands": hands, "secret": secrets.token_hex(32)}
    return DailyDeal.objects.get_or_create(day=day, defaults=fresh)[0]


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
