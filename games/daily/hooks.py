"""What the daily deal adds to its tables and replays."""

from datetime import timedelta

from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import gettext as _

from games.coach import practice
from games.daily import attempts, days
from games.daily.attempts import ORIGIN, is_attempt
from games.live import panels, scheduler
from games.models import Game
from games.replays import finding
from games.set_deals import marks
from games.tables import events
from games.tables.policy import Policy
from games.tables.refusals import NotAllowed
from games.tables.snapshot import Snapshot


def secret(game: Game, policy: Policy) -> finding.Secret | None:
    if policy.of < str(days.today()):
        return None
    why = _("This is today’s daily deal, which others have yet to play. It opens at midnight UTC.")
    return finding.Secret(why, frozenset(game.results.values_list("player__identity", flat=True)))


@receiver(events.next_game_asked)
def one_attempt(table: Snapshot, **kwargs: object) -> None:
    if is_attempt(table):
        raise NotAllowed(_("There is one attempt at each daily deal."))


def _is_practice(table: Snapshot) -> bool:
    return table.policy.origin == ORIGIN and table.is_practice


def _day(table: Snapshot) -> dict[str, object]:
    return {"day": table.policy.of, "finished": table.deal and table.deal.game.is_over}


events.changed.connect(attempts.review_when_over)
scheduler.add("review daily attempts", timedelta(minutes=1), attempts.review_the_unreviewed)
marks.sources.append(days.unmarked)
finding.secrets[ORIGIN] = secret
practice.ways_back[ORIGIN] = lambda table: reverse("daily-past", args=[table.policy.of])
panels.add("daily", "tag leaving", lambda table, viewer: is_attempt(table))
panels.add("daily", "way_on", lambda table, me: is_attempt(table) and _day(table))
panels.add("daily", "way_back", lambda table, me: _is_practice(table) and _day(table))
