"""The tables of a day's deal: the one attempt, and practice once the day has gone by."""

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.coach.practice import Practice
from games.daily import days
from games.models import Game, Table
from games.tables.kinds import Kind, Secret


class OfADay(Kind):
    def back_url(self, row: Table) -> str:
        assert row.daily
        return reverse("daily-past", args=[row.daily.day.isoformat()])


class DailyAttempt(OfADay):
    name, title = "daily", _("Daily deal")
    hints = False
    no_rematch = _("There is one attempt at each daily deal.")

    def secret(self, game: Game) -> Secret | None:
        if not days.is_secret(game):
            return None
        why = _(
            "This is today’s daily deal, which others have yet to play. It opens at midnight UTC."
        )
        return Secret(str(why), frozenset(game.results.values_list("player__identity", flat=True)))


class DailyPractice(OfADay, Practice):
    name = "daily_practice"
