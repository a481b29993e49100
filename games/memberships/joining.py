"""Joining, renaming, leaving, removal and letting back. Each runs inside `Group.editing`.

The people on a device go together: out with its owner, and back with them.
"""

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.names import SET_BY_STAFF
from games import tables
from games.live import admission
from games.memberships import groups
from games.memberships.groups import Group
from games.models import Announcement, Score, Seat
from games.models.membership import IN, LEFT, REMOVED, Membership
from games.tables import seating
from games.tables.refusals import NotAllowed, NotPossible
from games.words import unnumbered


def join(group: Group, player: Player, name: str, **columns: object) -> Membership:
    """Someone who comes back has their old membership, under the name that they give now."""
    name = player.name if player.name_is_held else name
    member: Membership | None = group.member_of(player.identity)
    if member and member.status == REMOVED:
        raise NotAllowed(group.you_are_removed)
    if member is None or member.status == LEFT:
        group.check_holder(player)
        group.check_open()
        group.check_size()
    if member is None:
        new: Membership = group.add(player=player, name=group.label_for(name, player), **columns)
        group.members.filter(asked_by=player).update(asked_by=None)
        show_label(group, new)  # they may be at one of its tables already, as a visitor
        group.holder_changed(player)
        group.joined(new)
        return new
    if member.status == LEFT:
        _bring_back(group, member)
    if not member.name_is_set and name != unnumbered(member.name):
        rename(group, member, name)
    return member


def rename(group: Group, member: Membership, name: str, *, by_leader: bool = False) -> None:
    """At its tables too, and so in everyone's replays and records."""
    if member.player.name_is_held and name != member.player.name:
        raise NotPossible(SET_BY_STAFF)
    if member.name_is_set and not by_leader:
        raise NotPossible(_("Your name was set for you, so only whoever set it can change it."))
    if name not in (member.name, unnumbered(member.name)):
        member.name = group.label_for(name, member.player)
    group.members.filter(pk=member.pk).update(name=member.name, name_is_set=by_leader)
    show_label(group, member)


def show_label(group: Group, member: Membership) -> None:
    player, name = member.player, member.name
    with group.editing_tables(player) as rows:
        theirs = Q(player=player) | Q(named_after=player, stands_in=True)
        Seat.objects.filter(theirs, table__in=rows).update(name=name)
        Announcement.objects.filter(table__in=rows, player=player).update(name=name)
        Score.objects.filter(match__table__in=group.tables, player=player).update(name=name)


def leave(group: Group, member: Membership) -> None:
    _put_out(group, member, LEFT, Announcement.Kind.LEFT)


def remove(group: Group, member: Membership) -> None:
    if member.status == REMOVED:
        return  # a double tap
    group.check_removal(member)
    status = REMOVED if group.keeps_out(member) else LEFT
    _put_out(group, member, status, Announcement.Kind.REMOVED)
    groups.removed.send(type(group), group=group, player=member.player)


def let_back(group: Group, member: Membership) -> None:
    """With their seat too, unless another match has begun without them."""
    if member.status != REMOVED:
        return
    if group.members.filter(player=member.player.keeper_id or 0, status=REMOVED).exists():
        raise NotPossible(
            _("They play on the device of someone who was removed. Let that person back.")
        )
    group.check_holder(member.player)
    group.check_size()
    _bring_back(group, member)
    people = [member.player, *member.player.companions.all()]
    theirs = Q(seats__named_after__in=people) | Q(seats__player__in=people)
    for key in _keys(group, theirs | Q(announcements__player__in=people)):
        with tables.editing(key) as table:
            for each in people:
                identities = each.identity, groups.device_of(each)
                if not any(table.kind.why_removed(table, who) for who in identities):
                    seating.give_back(table, each.pk)
    groups.let_back.send(type(group), group=group, player=member.player)


def set_status(group: Group, member: Membership, status: str, *, went_along: bool = False) -> None:
    member.status, member.asked_by = status, None
    group.members.filter(pk=member.pk).update(status=status, asked_by=None, went_along=went_along)
    group.holder_changed(member.player)


def unseat(group: Group, people: list[Player], why: str = Announcement.Kind.LEFT) -> None:
    """A CPU finishes their game. Old tables are left alone, since admission guards them."""
    for key in _keys(group, Q(seats__player__in=people)):
        with tables.editing(key) as table:
            Seat.objects.waiting().filter(table_id=table.id, player__in=people).delete()
            seats = [seat for each in people if (seat := table.seat_of(each.identity))]
            seating.vacate_all(table, seats if table.may_go_on else [], why)


def _put_out(group: Group, member: Membership, status: str, why: str) -> None:
    for each in group.companions_of(member.player):
        set_status(group, each, status, went_along=True)
    set_status(group, member, status)
    unseat(group, [member.player, *member.player.companions.all()], why)
    admission.ask_again(group.key)


def _bring_back(group: Group, member: Membership) -> None:
    along = [each for each in group.companions_of(member.player, member.status) if each.went_along]
    for each in member, *along:
        set_status(group, each, IN)
        group.joined(each)


def _keys(group: Group, wanted: Q) -> set[str]:
    return set(group.lively_tables().filter(wanted).values_list("key", flat=True))
