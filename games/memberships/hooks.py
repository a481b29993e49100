"""What a table shows of seats that are asked for, and of people who wait for one."""

from games.live import panels
from games.memberships.groups import gives_seats_back
from games.tables.snapshot import Snapshot


def to_answer(table: Snapshot, identity: str | None) -> object:
    for seat in table.seats:
        if seat.asked_by and (me := table.seat_of(identity)) and (me.is_host or seat.is_host):
            return {"seat": str(seat.id), "name": seat.name, "asker": str(seat.asked_by.id)}
    return None


def for_a_newcomer(table: Snapshot, identity: str | None) -> dict[str, object]:
    if table.seats_at(identity) or not gives_seats_back(table):
        return {}
    if table.is_latecomer(identity):
        return {"is_next": True}
    if asked := [s.name for s in table.people if s.asked_by and s.asked_by.identity == identity]:
        return {"asked": asked[0]}
    away = tuple((str(s.id), s.name) for s in table.people if not (s.is_here or s.is_account))
    return {"away": away} if away else {}


def at_the_result(table: Snapshot, identity: str | None) -> object:
    if table.latecomers and table.seat_of(identity):
        return {"latecomers": tuple(each.name for each in table.latecomers)}
    return for_a_newcomer(table, identity)


panels.add("memberships", "note", to_answer)
panels.add("memberships", "watching", for_a_newcomer)
panels.add("memberships", "result_note", at_the_result)
