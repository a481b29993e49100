"""What the coach adds to a table and to a replay."""

from django.db.models.signals import post_delete

from games.coach import at_result, hard_games, hints, watch_hard
from games.coach.commentary import Coaching
from games.coach.practice import Practice
from games.live import panels
from games.models import HardGame
from games.replays import commentary
from games.replays.commentary import Commentary
from games.tables import events
from games.tables.snapshot import Snapshot


def hint_button(table: Snapshot, identity: str | None) -> object:
    me = table.seat_of(identity)
    return hints.are_offered(table, me) and {"my_turn": table.to_move == me}


def to_review(table: Snapshot, identity: str | None) -> object:
    deal, me = table.deal, table.seat_of(identity)
    if not (deal and deal.game.is_over and me and table.kind.review):
        return None
    # On a shared device each person's review is with their own result.
    is_alone = len(table.seats_at(me.keeper or identity)) == 1
    return is_alone and {"deal": str(deal.id), "busy": at_result.is_busy()}


Commentary.chosen = Coaching
commentary.origins.append(watch_hard.origin)
post_delete.connect(hard_games.erase_record, HardGame)
events.changed.connect(at_result.note_change)
events.changed_elsewhere.connect(at_result.note_change)
panels.add("coach", "result_note", to_review)
panels.add("coach", "head extras", lambda table, request: True)
panels.add("coach", "action", hint_button)
panels.add("coach", "tag menu", Practice.is_at)
panels.add("coach", "way_back", lambda table, me: table.kind.name == Practice.name)
