"""What replays add to a table, and how uploads hear of accounts."""

from accounts import signals
from games.live import panels
from games.replays import uploaders
from games.tables.snapshot import Snapshot


def finished_game(table: Snapshot, identity: str | None) -> object:
    deal, with_friends = table.deal, table.with_friends
    if not table.policy.replay:
        return False
    return (
        deal and deal.game.is_over and {"replay_key": deal.replay_key, "with_friends": with_friends}
    )


panels.add("replays", "way_aside", finished_game)
signals.guest_claimed.connect(uploaders.hand_over)
signals.data_requested.connect(uploaders.section)
signals.on_deletion(uploaders.erase)
