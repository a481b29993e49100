"""What the writers of memberships need to know of a group. Each kind of group has a subclass."""

from __future__ import annotations

from contextlib import AbstractContextManager
from datetime import timedelta
from typing import Any, ClassVar, Self

from django.db.models import Q, QuerySet
from django.dispatch import Signal
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import Promise
from django.utils.translation import gettext as _

from accounts.models import Player
from games.models import Seat, Table
from games.models.membership import IN, REMOVED, Membership
from games.tables import many
from games.tables.kinds import Kind, names_of
from games.tables.refusals import NotAllowed, NotPossible
from games.tables.snapshot import Snapshot
from games.words import label_for

LATELY = timedelta(minutes=30)
UNFINISHED = Table.Status.WAITING, Table.Status.PLAYING, Table.Status.BETWEEN_GAMES

# Inside the group's transaction, with `group` and `player`.
removed, let_back = Signal(), Signal()
moved = Signal()  # also with `newcomer`

LASTING: dict[str, type[LastingGroup]] = {}


class Group:
    name: ClassVar[str]  # in its addresses
    model: ClassVar[Any]  # of its memberships
    leader_only: ClassVar[str | Promise]  # what anyone else is told
    you_are_removed: ClassVar[str | Promise]
    key: str

    @classmethod
    def editing(cls, key: str) -> AbstractContextManager[Self]:
        """A transaction in which nobody else changes the group. Raises Http404."""
        raise NotImplementedError

    @property
    def members(self) -> QuerySet[Any]:
        """Past ones too."""
        raise NotImplementedError

    @property
    def tables(self) -> QuerySet[Table]:
        raise NotImplementedError

    def is_leader(self, identity: str | None) -> bool:
        raise NotImplementedError

    def check_leader(self, identity: str | None) -> None:
        if not self.is_leader(identity):
            raise NotAllowed(self.leader_only)

    def check_open(self) -> None:
        """Raises NotPossible if it is too late to join."""

    def check_size(self) -> None:
        """Likewise if it is full."""

    def check_holder(self, player: Player) -> None:
        """Likewise if this person may not be in it."""

    def check_renaming(self) -> None:
        """Likewise if its names are not for people to choose."""

    def check_removal(self, member: Any) -> None:
        """Likewise if the leader may not remove them."""

    def keeps_out(self, member: Any) -> bool:
        """Whether removing them stops them from joining again."""
        return True

    def add(self, **columns: Any) -> Any:
        raise NotImplementedError

    def joined(self, member: Any) -> None:
        """They are in, for the first time or again."""

    def holder_changed(self, *players: Player) -> None:
        """These have gained or lost a membership."""

    def whole(self, member: Any) -> tuple[Group, Any]:
        """The membership that this one is only a part of, or else itself."""
        return self, member

    def may_give(self, member: Any) -> bool:
        """An account's is never given away: they only need to log in."""
        return member.is_in and member.player is not None and member.player.user_id is None

    def may_ask_for(self, member: Any) -> bool:
        return self.may_give(member)

    def may_agree(self, identity: str | None, member: Membership) -> bool:
        return self.is_leader(identity) or device_of(member.player) == identity

    def member_of(self, identity: str | None) -> Any:
        return self.members.select_related("player").filter(player__identity=identity or "").first()

    def speaker(self, device: str | None) -> Any:
        """The member whom a browser acts for."""
        return self.member_of(device)

    def find(self, member_id: str) -> Any:
        """By id, since a name or a position may have changed hands after a page was drawn."""
        is_an_id = member_id.isascii() and member_id.isdecimal() and len(member_id) < 19
        rows = self.members.exclude(player=None).select_related("player")
        if is_an_id and (member := rows.filter(pk=member_id).first()):
            return member
        raise NotPossible(_("That player has already left."))

    def companions_of(self, player: Player, status: str = IN) -> list[Any]:
        """The members who play on this person's device."""
        rows = self.members.filter(player__keeper=player, status=status)
        return list(rows.select_related("player").order_by("pk"))

    def label_for(self, name: str, player: Player) -> str:
        """Unlike any other member's, or any visitor's who is at one of its tables."""
        others = ~Q(player=player)
        visitors = Seat.objects.filter(others, table__in=self.lively_tables(), level="")
        taken = self.members.filter(others).values_list("name", flat=True)
        return label_for(name, [*taken, *visitors.values_list("name", flat=True)])

    def lively_tables(self) -> QuerySet[Table]:
        """Those at which people may yet meet."""
        shared = self.tables.filter(kind__in=names_of(lambda kind: kind.has_company))
        is_attended = Q(seats__present_until__isnull=False) | Q(seats__ready=True)
        is_recent = Q(turn_started_at__gt=timezone.now() - LATELY)
        found = shared.filter(Q(status__in=UNFINISHED) | is_recent | is_attended)
        return Table.objects.filter(pk__in=list(found.values_list("pk", flat=True)))

    def editing_tables(self, player: Player) -> AbstractContextManager[QuerySet[Table]]:
        """Every table of its own that knows this player, in a few queries however many."""
        seats = Seat.objects.filter(Q(player=player) | Q(named_after=player))
        rows = self.tables.filter(Q(pk__in=seats.values("table")) | Q(pk__in=self.lively_tables()))
        return many.editing(rows.values_list("pk", flat=True))


class LastingGroup(Group):
    """A club or a tournament, whose memberships outlive their tables."""

    leaders_page: ClassVar[str]  # the route that the leader keeps open
    members_page: ClassVar[str]

    def __init_subclass__(cls) -> None:
        LASTING[cls.name] = cls

    def __init__(self, row: Any) -> None:
        self.row, self.key = row, row.key

    @classmethod
    def keys_of(cls, player: Player) -> list[str]:
        rows = cls.model.objects.filter(player=player)
        return list(rows.values_list(f"{cls.name}__key", flat=True))

    @classmethod
    def status_of(cls, key: str, identity: str | None) -> str | None:
        rows = cls.model.objects.filter(**{f"{cls.name}__key": key})
        return rows.filter(player__identity=identity or "").values_list("status", flat=True).first()  # type: ignore[no-any-return]

    @property
    def members(self) -> QuerySet[Any]:
        return self.model.objects.filter(**{self.name: self.row})  # type: ignore[no-any-return]

    def add(self, **columns: Any) -> Any:
        return self.model.objects.create(**{self.name: self.row}, **columns)

    @property
    def tables(self) -> QuerySet[Table]:
        own = names_of(lambda kind: isinstance(kind, GroupTable) and kind.group is type(self))
        return Table.objects.filter(kind__in=own, **{self.name: self.row})

    def url(self, page: str = "") -> str:
        return reverse(page or self.name, args=[self.key])


class GroupTable(Kind):
    """A kind of table that belongs to a club or a tournament."""

    group: ClassVar[type[LastingGroup]]

    def group_key(self, row: Table) -> str:
        owner = getattr(row, self.group.name)
        return owner.key if owner else ""

    def why_removed(self, table: Snapshot, identity: str | None) -> str:
        if self.group.status_of(table.group_key, identity) == REMOVED:
            return str(self.group.you_are_removed)
        return super().why_removed(table, identity)


def device_of(player: Player) -> str:
    return (player.keeper or player).identity
