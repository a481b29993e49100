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
    for seat in seats:
        if not aliases.is_alias(seat.name):
            face = seat.player.face if seat.player else ""
            seat.name = aliases.new(face, (other.name for other in seats))
            seat.save(update_fields=["name"])
    typed = Announcement.objects.filter(table_id=table.id).exclude(name__startswith=aliases.MARK)
    typed.exclude(kind=Announcement.Kind.REMOVED).delete()
    typed.update(
        name=aliases.new("", (seat.name for seat in seats))
    )  # those that bars are read from
    tables.update(table, rules_name="")
    tables.change_policy(table, strangers=True)
