"""What the daily deal adds to its tables and replays."""

from datetime import timedelta

from django.dispatch import receiver
from django.utils.translation import gettext as _

from games.daily import attempts, days
from games.live import panels, scheduler
from games.models import Game
from games.replays import finding
from games.tables import events
from games.tables.refusals import NotAllowed
from games.tables.snapshot import Snapshot


def why_secret(game: Game) -> str:
    text = _("This is today’s daily deal, which others have yet to play. It opens at midnight UTC.")
    return text if days.is_secret(game) else ""


@receiver(events.next_game_asked)
def one_attempt(table: Snapshot, **kwargs: object) -> None:
    if table.is_daily_attempt:
        raise NotAllowed(_("There is one attempt at each daily deal."))


def _day(table: Snapshot) -> dict[str, object]:
    return {"day": str(table.day), "finished": table.deal and table.deal.game.is_over}


events.changed.connect(attempts.review_when_over)
scheduler.add("review daily attempts", timedelta(minutes=1), attempts.review_the_unreviewed)
finding.secrecy.append(why_secret)
panels.add("daily", "tag leaving", lambda table, viewer: table.is_daily_attempt)
panels.add("daily", "way_on", lambda table, me: table.is_daily_attempt and _day(table))
panels.add("daily", "way_back", lambda table, me: table.day and table.is_practice and _day(table))
