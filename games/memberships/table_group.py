"""A table as a group, whose memberships are its seats."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, Self

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games import tables
from games.memberships.groups import Group, GroupTable, LastingGroup
from games.models import Seat, Table
from games.models.membership import REMOVED, Membership
from games.tables import seating
from games.tables.refusals import NotAllowed, NotPossible
from games.tables.snapshot import Snapshot
from games.words import aliases
from rules_engine.rules import MAX_PLAYERS


class TableGroup(Group):
    name, model = "table", Seat
    leader_only = _("Only the host can do that.")
    you_are_removed = _("The host has removed you from this table, and can let you back.")

    def __init__(self, table: Snapshot, parent: LastingGroup | None) -> None:
        self.key, self.table, self.parent = table.key, table, parent

    @classmethod
    @contextmanager
    def editing(cls, key: str) -> Iterator[Self]:
        """It locks the table's club or tournament first, as their own writers do."""
        seen = tables.current(key)
        owner = seen.kind.group if isinstance(seen.kind, GroupTable) and seen.group_key else None
        with (
            transaction.atomic(),
            owner.editing(seen.group_key) if owner else nullcontext() as parent,
        ):
            yield cls(tables.claim(key), parent)
            # A revision of its own, since the writers may have published one already.
            table = tables.claim(key)
            tables.publish_edit(table, table)

    @property
    def members(self) -> QuerySet[Seat]:
        return Seat.objects.filter(table_id=self.table.id, level="")

    @property
    def tables(self) -> QuerySet[Table]:
        return Table.objects.filter(pk=self.table.id)

    def lively_tables(self) -> QuerySet[Table]:
        return self.tables

    def speaker(self, device: str | None) -> Any:
        return self.member_of(self.table.speaker(device))

    def is_leader(self, identity: str | None) -> bool:
        return any(seat.is_host for seat in self.table.seats_at(identity))

    def check_open(self) -> None:
        table = self.table
        if (
            not (table.kind.has_company and table.is_hosted)
            or table.status == Table.Status.ABANDONED
        ):
            raise NotAllowed(_("This table is closed."))
        if table.deal and table.with_strangers:
            raise NotPossible(_("The game has already started, so you are watching."))

    def check_size(self) -> None:
        if self.table.deal and len(self.table.people + list(self.table.latecomers)) >= MAX_PLAYERS:
            raise NotPossible(_("Every seat at this table is taken."))

    def check_holder(self, player: Player) -> None:
        if self.parent and self.parent.status_of(self.parent.key, player.identity) == REMOVED:
            raise NotAllowed(self.parent.you_are_removed)

    def check_renaming(self) -> None:
        if not self.table.kind.has_company or self.table.with_strangers:
            raise NotPossible(_("Names can’t be changed at this table."))

    def check_removal(self, member: Seat) -> None:
        if self._is_opener(member) and self.table.status == Table.Status.WAITING:
            raise NotPossible(_("They opened this table, and may be away sending its link."))

    def keeps_out(self, member: Seat) -> bool:
        """Not its opener, nor a friend who has yet to turn up."""
        has_come = self.table.listed or self.table.deal or member.absent_since is None
        return bool(has_come) and not self._is_opener(member)

    def add(self, **columns: Any) -> Seat:
        """Once play has begun, they wait for the next match."""
        if self.table.deal:
            return Seat.objects.create(table_id=self.table.id, **columns)
        return seating.add(self.table, absent_since=timezone.now(), **columns)

    def stop_waiting(self, device: str | None) -> None:
        mine = [late.id for late in self.table.latecomers if device in (late.identity, late.device)]
        self.members.filter(pk__in=mine).delete()

    def whole(self, member: Seat) -> tuple[Group, Membership]:
        found = self.parent and member.player and self.parent.member_of(member.player.identity)
        return (self.parent, found) if self.parent and found and found.is_in else (self, member)

    def may_give(self, member: Seat) -> bool:
        is_seated = member.position is not None
        return is_seated and self.table.is_among_friends and super().may_give(member)

    def may_agree(self, identity: str | None, member: Membership) -> bool:
        """Anyone seated can vouch for someone who is away, since the host may be silent too."""
        seat = self.table.seat_of(member.player.identity)
        is_vouched_for = seat and not seat.is_here and self.table.seats_at(identity)
        return bool(is_vouched_for) or super().may_agree(identity, member)

    def label_for(self, name: str, player: Player) -> str:
        """At a club's table, a member is called what the club calls them."""
        if self.table.with_strangers:
            return aliases.new(player.face, (seat.name for seat in self.table.seats))
        if self.parent is None:
            return super().label_for(name, player)
        member = self.parent.member_of(player.identity)
        return str(member.name) if member and member.is_in else self.parent.label_for(name, player)

    def _is_opener(self, member: Seat) -> bool:
        return any(seat.is_opener and seat.id == member.pk for seat in self.table.seats)
