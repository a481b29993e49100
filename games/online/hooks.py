"""The queue's page and its clock, and the way back to it from a result."""

from datetime import timedelta

from django.conf import settings

from games.live import pages, panels, scheduler
from games.online import queue, views
from games.tables.snapshot import Snapshot


def met_online(table: Snapshot, identity: str | None) -> object:
    return queue.Online.is_at(table) and not settings.SEVENS_SCHOOL


pages.kinds["queue"] = pages.Page(
    views.draw,
    is_urgent=True,
    attend=lambda key, identities: queue.renew(identities),
    left=lambda key, identity: queue.step_away(identity),
)
pages.kinds["listed"] = pages.Page(views.draw_listed)
scheduler.add("seat the queue", timedelta(seconds=0.5), queue.seat_those_due)
panels.add("online", "way_back watching", met_online)
