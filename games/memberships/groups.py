"""What the writers of places need to know of a group. Each kind of group has a subclass."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import timedelta
from typing import Any, ClassVar, Self

from django.db.models import F, Q, QuerySet
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from games import tables
from games.live import broadcast
from games.models import Seat, Table
from games.models.membership import AWAY, IN, LastingPlace, Place
from games.tables.snapshot import Snapshot
from games.words import label_for

SEEN_EVERY, AWAY_AFTER = timedelta(seconds=10), timedelta(seconds=15)
LATELY = timedelta(minutes=30)
UNFINISHED = Table.Status.WAITING, Table.Status.PLAYING, Table.Status.BETWEEN_GAMES

# Inside the group's transaction, with `group` and `player`.
removed, let_back = Signal(), Signal()
moved = Signal()  # also with `newcomer`


class Group:
    kind: ClassVar[str]  # also the origin of its tables
    key: str

    @classmethod
    def editing(cls, key: str) -> AbstractContextManager[Self]:
        """A transaction in which nobody else changes the group. Raises Http404."""
        raise NotImplementedError

    @property
    def places(self) -> QuerySet[Any]:
        raise NotImplementedError

    @property
    def tables(self) -> QuerySet[Table]:
        """Where its places are seats."""
        raise NotImplementedError

    def is_leader(self, identity: str | None) -> bool:
        raise NotImplementedError

    def may_agree(self, identity: str | None, place: Place) -> bool:
        return self.is_leader(identity)

    def may_give(self, place: Any) -> bool:
        """An account's place is never given away: they only need to log in."""
        return place.player is not None and place.player.user_id is None

    def may_ask_for(self, place: Any) -> bool:
        return self.may_give(place)

    def holder_changed(self, *players: Player) -> None:
        """These have gained or lost a place."""

    def place_of(self, identity: str | None) -> Any:
        return self.places.select_related("player").filter(player__identity=identity or "").first()

    def label_for(self, name: str, player: Player | None) -> str:
        """Unlike any other place's, or any visitor's who is at one of its tables."""
        others = ~Q(player=player) if player else Q()
        visitors = Seat.objects.filter(others, table__in=self.lively_tables(), level="")
        taken = self.places.filter(others).values_list("name", flat=True)
        return label_for(name, [*taken, *visitors.values_list("name", flat=True)])

    def lively_tables(self) -> QuerySet[Table]:
        """Those at which something may yet happen."""
        is_attended = Q(seats__present_until__isnull=False) | Q(seats__ready=True)
        is_recent = Q(turn_started_at__gt=timezone.now() - LATELY)
        found = self.tables.filter(Q(status__in=UNFINISHED) | is_recent | is_attended)
        return Table.objects.filter(pk__in=list(found.values_list("pk", flat=True)))

    @contextmanager
    def editing_tables(self, player: Player) -> Iterator[QuerySet[Table]]:
        """Every table of its own that knows this player, in a few queries however many."""
        seats = Seat.objects.filter(Q(player=player) | Q(named_after=player))
        rows = self.tables.filter(Q(pk__in=seats.values("table")) | Q(pk__in=self.lively_tables()))
        found = dict(rows.values_list("pk", "key"))
        claimed = Table.objects.filter(pk__in=found)
        claimed.update(revision=F("revision") + 1)
        yield claimed
        for key in filter(broadcast.is_watched, found.values()):
            tables.publish(tables.claim(key))


class LastingGroup(Group):
    """A club or a tournament, whose places outlive their tables."""

    model: ClassVar[Any]  # of its places

    def __init__(self, row: Any) -> None:
        self.row, self.key = row, row.key

    @classmethod
    def keys_of(cls, player: Player) -> list[str]:
        places = cls.model.objects.filter(player=player)
        return list(places.values_list(f"{cls.kind}__key", flat=True))

    def url(self) -> str:
        raise NotImplementedError

    def leaders_url(self) -> str:
        raise NotImplementedError

    def removed_words(self) -> str:
        raise NotImplementedError

    def check_open(self) -> None:
        """Raises NotPossible if it is too late to join."""

    def check_size(self) -> None:
        """Likewise if it is full."""

    def check_holder(self, player: Player) -> None:
        """Likewise if this person may not have a place in it."""

    def may_give(self, place: LastingPlace) -> bool:
        return super().may_give(place) and place.status in (IN, AWAY)

    def away_places(self) -> list[LastingPlace]:
        """Guests' places that nobody is using just now."""
        seated = Seat.objects.filter(present_until__isnull=False, table__in=self.tables)
        rows = self.places.exclude(seen_at__gt=timezone.now() - AWAY_AFTER)
        rows = rows.exclude(player__in=seated.exclude(player=None).values("player"))
        return list(filter(self.may_ask_for, rows.select_related("player").order_by("pk")))

    @staticmethod
    def note_seen(places: QuerySet[Any], identities: Collection[str]) -> None:
        """Asked each second while their pages are open, so it seldom writes."""
        here, now = places.filter(player__identity__in=identities), timezone.now()
        if here.exclude(seen_at__range=(now - SEEN_EVERY, now)).exists():
            here.update(seen_at=now)


class TableGroup(Group):
    kind = "table"

    def __init__(self, table: Snapshot, parent: LastingGroup | None) -> None:
        self.key, self.table, self.parent = table.key, table, parent

    @classmethod
    @contextmanager
    def editing(cls, key: str) -> Iterator[Self]:
        """It locks the table's club or tournament first, as their own writers do."""
        policy = tables.current(key).policy
        kind = kinds.get(policy.origin)
        with kind.editing(policy.of) if kind else nullcontext() as parent, tables.editing(key) as t:
            yield cls(t, parent)

    @property
    def places(self) -> QuerySet[Seat]:
        return Seat.objects.filter(table_id=self.table.id)

    @property
    def tables(self) -> QuerySet[Table]:
        return Table.objects.filter(pk=self.table.id)

    def is_leader(self, identity: str | None) -> bool:
        return bool((seat := self.table.seat_of(self.table.speaker(identity))) and seat.is_host)

    def may_agree(self, identity: str | None, place: Place) -> bool:
        me = self.table.seat_of(self.table.speaker(identity))
        is_hosts = isinstance(place, Seat) and place.is_host
        return me is not None and (me.is_host or is_hosts)

    def may_give(self, place: Seat) -> bool:
        return super().may_give(place) and gives_seats_back(self.table)

    def name_for(self, player: Player, name: str) -> str:
        """At a club's table, a member is called what the club calls them."""
        if self.parent is None:
            return name
        place = self.parent.place_of(player.identity)
        return str(place.name) if place else self.parent.label_for(name, player)


def gives_seats_back(table: Snapshot) -> bool:
    return table.with_friends and table.policy.hosted and not table.with_strangers


def no_longer_here() -> str:
    return _("That player has already left.")


kinds: dict[str, type[LastingGroup]] = {}
