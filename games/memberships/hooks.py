"""What a table shows of seats that are asked for, and of people who wait for one."""

from contextlib import suppress

from django.dispatch import receiver
from django.http import Http404

from accounts.models import Player
from accounts.signals import guest_claimed
from games.live import panels
from games.memberships import moving
from games.memberships.groups import LASTING, Group
from games.memberships.table_group import TableGroup
from games.models import Table
from games.tables.snapshot import Snapshot


def to_answer(table: Snapshot, identity: str | None) -> object:
    me = table.seat_of(identity)
    for seat in table.seats if me else ():
        is_theirs_to_answer = me and (me.is_host or seat == me or not seat.is_here)
        if seat.asked_by and not seat.asked_by.refused and is_theirs_to_answer:
            return {"seat": str(seat.id), "name": seat.name, "asker": str(seat.asked_by.id)}
    return None


def for_a_newcomer(table: Snapshot, identity: str | None) -> dict[str, object]:
    if (
        table.seats_at(identity)
        or not table.is_among_friends
        or not table.people
        or table.status == Table.Status.ABANDONED
    ):
        return {}
    if table.is_latecomer(identity):
        return {"is_next": True}
    for seat in table.people:
        if seat.asked_by and seat.asked_by.identity == identity:
            return {"asked": seat.name, "refused": seat.asked_by.refused}
    away = tuple((str(seat.id), seat.name) for seat in table.guests if not seat.is_here)
    is_under_way = table.deal is not None
    return {"away": away, "is_under_way": is_under_way} if is_under_way or table.guests else {}


def at_the_result(table: Snapshot, identity: str | None) -> object:
    if table.latecomers and table.seat_of(identity):
        return {"latecomers": tuple(each.name for each in table.latecomers)}
    return for_a_newcomer(table, identity)


@receiver(guest_claimed)
def follow_asker(guest: Player, account: Player, **kwargs: object) -> None:
    kinds: list[type[Group]] = [*LASTING.values(), TableGroup]
    for kind in kinds:
        asked = kind.model.objects.filter(asked_by=guest)
        for key in list(asked.values_list(f"{kind.name}__key", flat=True)):
            with suppress(Http404, Table.DoesNotExist), kind.editing(key) as group:
                moving.keep_asking(group, guest, account)


panels.add("memberships", "note", to_answer)
panels.add("memberships", "watching", for_a_newcomer)
panels.add("memberships", "result_note", at_the_result)
