"""The queue's page and its clock, and the way back to it from a result."""

from games.live import pages, panels
from games.live.watches import watches
from games.online import queue, views
from games.tables.snapshot import Snapshot


def met_online(table: Snapshot, identity: str | None) -> object:
    return not table.is_hosted and not table.tournament_id and table.seat_of(identity)


pages.kinds["queue"] = pages.Page(
    views.draw,
    topics=lambda key, identity: [pages.HOME],
    every=1,
    left=lambda key, identity: queue.step_away(identity),
)
watches.append(queue.seat_those_due)
panels.add("online", "way_back", met_online)
