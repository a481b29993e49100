"""What ratings add to a table."""

from datetime import timedelta

from django.dispatch import receiver

from games.live import panels, scheduler
from games.models import Game
from games.ratings import lapses, ledger
from games.tables import events
from games.tables.snapshot import RatedSeat, Sitter, Snapshot

scheduler.add("end lapsed games", timedelta(minutes=1), lapses.settle_all)


@receiver(events.game_dealt)
def stake(table: Snapshot, game: Game, **kwargs: object) -> None:
    if table.rated:
        ledger.stake(game)


@receiver(events.game_ended)
def count(table: Snapshot, undecided: list[int], **kwargs: object) -> None:
    if table.deal and table.deal.rated:
        ledger.close(table.deal.id, undecided)


@receiver(events.seat_given_up)
def forfeit(table: Snapshot, seat: Sitter, removed: bool, **kwargs: object) -> None:
    """Being removed was not their choice, so it costs them nothing."""
    if table.deal and table.deal.rated:
        (ledger.excuse if removed else ledger.forfeit)(table.deal.id, seat.position)


def _mine(table: Snapshot, identity: str | None) -> RatedSeat | None:
    for seat in table.deal.rated if table.deal and identity else ():
        if table.seats[seat.position].identity == identity:
            return seat
    return None


def _at_stake(table: Snapshot, identity: str | None) -> object:
    mine = table.is_playing and _mine(table, identity)
    return mine and table.deal and not table.deal.game.seats[mine.position].place


def _counted(table: Snapshot, identity: str | None) -> object:
    return (mine := _mine(table, identity)) and mine.rating and {"rated": mine}


panels.add("ratings", "tag", _mine)
panels.add("ratings", "marks", _at_stake)
panels.add("ratings", "result_note", _counted)
# The host of a table of friends can still choose to rate it.
panels.add("ratings", "leaving", lambda table, request: table.rated or table.kind.has_company)
