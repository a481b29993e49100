"""Nothing that a stranger typed reaches another, because their table never stores it."""

from games import tables
from games.models import Announcement, Seat
from games.tables.snapshot import Snapshot
from games.words import aliases


def give_aliases(table: Snapshot) -> None:
    """Before strangers can look. It is for good, since they may have the link from then on.

    The table's earlier matches keep their names. Runs inside `tables.editing`.
    """
    seats = list(Seat.objects.filter(table_id=table.id, level="").select_related("player"))
    taken = [seat.name for seat in seats if seat.is_in]
    for seat in seats:
        if not aliases.is_alias(seat.name):
            seat.name = aliases.new(seat.player.face if seat.player else "", taken)
            seat.save(update_fields=["name"])
            taken += [seat.name] if seat.is_in else []  # there are too few for the removed as well
    Announcement.objects.filter(table_id=table.id).exclude(name__startswith=aliases.MARK).delete()
    tables.update(table, aliased=True, rules_name="")
