"""What the daily deal adds to its tables and replays."""

from datetime import timedelta

from games.daily import attempts, days
from games.daily.kinds import DailyAttempt, DailyPractice
from games.live import panels, scheduler
from games.set_deals import marks
from games.tables import events
from games.tables.snapshot import Snapshot


def _way_on(table: Snapshot, identity: str | None) -> object:
    return DailyAttempt.is_at(table) and {"finished": table.deal and table.deal.game.is_over}


events.changed.connect(attempts.review_when_over)
scheduler.add("review daily attempts", timedelta(minutes=1), attempts.review_the_unreviewed)
marks.sources.append(days.unmarked)
panels.add("daily", "tag leaving", DailyAttempt.is_at)
panels.add("daily", "way_on", _way_on)
panels.add("daily", "way_back", DailyPractice.is_at)
