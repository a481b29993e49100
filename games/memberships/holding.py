"""Joining, renaming, leaving, removal and letting back. Each runs inside `Group.editing`."""

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from games import tables
from games.live import admission
from games.memberships import groups
from games.memberships.groups import Group, LastingGroup
from games.models import Announcement, Latecomer, Score, Seat
from games.models.membership import IN, LEFT, REMOVED, LastingPlace, Place
from games.tables import seating
from games.tables.refusals import NotAllowed, NotPossible
from games.words import unnumbered


def join(group: LastingGroup, player: Player, name: str, **columns: object) -> LastingPlace:
    """Someone who comes back has their old place, under the name that they give now."""
    place: LastingPlace | None = group.place_of(player.identity)
    if place and place.status == REMOVED:
        raise NotAllowed(group.removed_words())
    if place is None or place.status == LEFT:
        group.check_holder(player)
        group.check_open()
        group.check_size()
    if place is None:
        label = group.label_for(name, player)
        place = group.places.create(player=player, name=label, seen_at=timezone.now(), **columns)
        show_label(group, place)  # they may be at one of its tables already, as a visitor
    else:
        if place.status == LEFT:
            set_status(group, place, IN)
        if not place.name_is_set and name != unnumbered(place.name):
            rename(group, place, name)
    group.holder_changed(player)
    return place


def rename(group: Group, place: Place, name: str, *, by_leader: bool = False) -> None:
    """At its tables too, and so in everyone's replays and records."""
    if isinstance(place, LastingPlace):
        if place.name_is_set and not by_leader:
            raise NotPossible(_("Your name was set for you, so only whoever set it can change it."))
        group.places.filter(pk=place.pk).update(name_is_set=by_leader)
    if name not in (place.name, unnumbered(place.name)):
        place.name = group.label_for(name, place.player)
    group.places.filter(pk=place.pk).update(name=place.name)
    show_label(group, place)


def show_label(group: Group, place: Place) -> None:
    if (player := place.player) is None:
        return
    with group.editing_tables(player) as rows:
        theirs = Q(player=player) | Q(named_after=player, stands_in=True)
        Seat.objects.filter(theirs, table__in=rows).update(name=place.name)
        for model in Announcement, Latecomer:
            model.objects.filter(table__in=rows, player=player).update(name=place.name)
        Score.objects.filter(match__table__in=group.tables, player=player).update(name=place.name)


def leave(group: LastingGroup, place: LastingPlace, *, alone: bool = False) -> None:
    set_status(group, place, LEFT)
    _unseat(group, place, Announcement.Kind.LEFT)
    if not alone:
        _take_companions(group, place)


def remove(group: LastingGroup, place: LastingPlace) -> None:
    set_status(group, place, REMOVED)
    _unseat(group, place, Announcement.Kind.REMOVED)
    _take_companions(group, place)
    admission.ask_again(group.kind, group.key)
    if place.player:
        groups.removed.send(type(group), group=group, player=place.player)


def let_back(group: LastingGroup, place: LastingPlace) -> None:
    """With their seat too, unless another match has begun without them."""
    if place.status != REMOVED or place.player is None:
        return
    group.check_holder(place.player)
    group.check_size()
    set_status(group, place, IN)
    theirs = Q(seats__named_after=place.player) | Q(announcements__player=place.player)
    for key in set(group.lively_tables().filter(theirs).values_list("key", flat=True)):
        with tables.editing(key) as table:
            if not table.bars_out(place.player.identity):
                seating.give_back(table, place.player_id)
    groups.let_back.send(type(group), group=group, player=place.player)


def set_status(group: LastingGroup, place: LastingPlace, status: str) -> None:
    place.status, place.asked_by = status, None
    group.places.filter(pk=place.pk).update(status=status, asked_by=None)
    if place.player:
        group.holder_changed(place.player)


def _take_companions(group: LastingGroup, place: LastingPlace) -> None:
    """Those who play on this person's device can no longer reach the group either."""
    theirs = group.places.filter(player__keeper=place.player, status=IN) if place.player else []
    for each in theirs:
        leave(group, each)


def _unseat(group: Group, place: Place, why: str) -> None:
    """A CPU finishes their game. Old tables are left alone, since admission guards them."""
    if (player := place.player) is None:
        return
    theirs = Q(seats__player=player) | Q(latecomers__player=player)
    for key in set(group.lively_tables().filter(theirs).values_list("key", flat=True)):
        with tables.editing(key) as table:
            Latecomer.objects.filter(table_id=table.id, player=player).delete()
            is_done_with = not (table.in_match or table.policy.rematch)
            if (seat := table.seat_of(player.identity)) and not is_done_with:
                seating.vacate(table, seat, why)
