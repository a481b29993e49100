"""What replays add to a table, and how uploads hear of accounts."""

from accounts import signals
from games.live import panels
from games.replays import uploaders
from games.tables.snapshot import Snapshot


def finished_game(table: Snapshot, identity: str | None) -> object:
    deal, has_company = table.deal, table.kind.has_company
    if not table.kind.replay:
        return False
    return (
        deal and deal.game.is_over and {"replay_key": deal.replay_key, "has_company": has_company}
    )


panels.add("replays", "way_aside", finished_game)
signals.guest_claimed.connect(uploaders.hand_over)
signals.data_requested.connect(uploaders.section)
signals.on_deletion(uploaders.erase)
