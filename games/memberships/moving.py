"""Moving a membership to another browser. Each runs inside `Group.editing`."""

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.identity import unreachable_identity
from accounts.models import Player
from games import tables
from games.memberships import groups, joining
from games.memberships.groups import UNFINISHED, Group
from games.models import Announcement, Result, Score, Seat
from games.models.membership import LEFT, REMOVED, Membership
from games.tables import seating
from games.tables.refusals import NotAllowed, NotPossible
from games.words import look_alike


def ask(group: Group, member: Membership, asker: Player) -> None:
    if not group.may_ask_for(member):
        raise NotAllowed(_("That can’t be moved to this browser. If it is an account’s, log in."))
    if group.is_leader(asker.identity):
        raise NotAllowed(_("Nobody can agree to their own request."))
    _check_newcomer(_as_a_whole(group, member)[0], asker)
    withdraw(group, asker.identity)
    group.members.filter(pk=member.pk).update(asked_by=asker, refused=False)


def withdraw(group: Group, identity: str | None) -> None:
    group.members.filter(asked_by__identity=identity or "").update(asked_by=None)


def keep_asking(group: Group, guest: Player, account: Player) -> None:
    """The asker has logged in. An account that is here already needs nobody's membership."""
    theirs = group.member_of(account.identity)
    if not ((theirs and theirs.is_in) or group.is_leader(account.identity)):
        withdraw(group, account.identity)
        group.members.filter(asked_by=guest).update(asked_by=account)


def answer(
    group: Group, member: Membership, identity: str | None, asker_id: str, agree: bool
) -> None:
    """It names the asker, so that nobody else can slip in under a question that is on screen."""
    asker = member.asked_by
    if not group.may_agree(identity, member) or (asker and asker.identity == identity):
        raise NotAllowed(_("That is not for you to answer."))
    if asker is None or str(asker.pk) != asker_id or member.refused:
        return  # a double tap, or someone else has answered
    if agree:
        move(*_as_a_whole(group, member), asker)
    else:
        group.members.filter(pk=member.pk).update(refused=True)


def move(group: Group, member: Membership, newcomer: Player) -> None:
    """With its hand and its scores, and everyone is told."""
    if not group.may_give(member):
        raise NotAllowed(_("That can’t be moved to this browser. If it is an account’s, log in."))
    _check_newcomer(group, newcomer)
    if earlier := group.member_of(newcomer.identity):
        set_aside(group, earlier)
    holder = member.player
    Player.objects.filter(pk=newcomer.pk, face="").update(face=holder.face)
    _hand_over_device(group, holder, newcomer)
    group.members.filter(pk=member.pk).update(moved_at=timezone.now())
    for key in group.lively_tables().filter(seats__player=newcomer).values_list("key", flat=True):
        with tables.editing(key) as table:
            seating.announce(table, newcomer.pk, member.name, Announcement.Kind.MOVED)
    groups.moved.send(type(group), group=group, player=holder, newcomer=newcomer)


def set_aside(group: Group, member: Membership) -> None:
    """The browser is someone else's now. The membership waits, whole, to be asked for."""
    nobody = Player.objects.create(identity=unreachable_identity(), face=member.player.face)
    _hand_over_device(group, member.player, nobody)


def follow_guest(group: Group, guest: Player, account: Player) -> Membership | None:
    """Someone has logged in. Where both were members, returns the one that is left over."""
    member, theirs = group.member_of(guest.identity), group.member_of(account.identity)
    if member is None:
        return None

    def strength(each: Membership) -> tuple[bool, ...]:
        # Logging in neither undoes a removal, nor brings a guest's upon a member.
        leads = each.is_in and group.is_leader(each.player.identity)
        return (
            leads,
            each.is_in and each == theirs,
            each.status == REMOVED,
            each.is_in,
            each == theirs,
        )

    kept, spare = sorted([member, theirs], key=strength)[::-1] if theirs else (member, None)
    if spare:
        if spare.status != REMOVED:
            joining.set_status(group, spare, LEFT)
            joining.unseat(group, [spare.player])
        group.members.filter(pk=spare.pk).update(player=None)
    group.members.filter(pk=kept.pk).update(player=account, asked_by=None)
    if spare:
        for each in guest, account:
            kept.player = each
            joining.show_label(group, kept)
    group.holder_changed(guest, account)
    return spare


def companion_called(keeper: Player, name: str) -> Player | None:
    """A name that a device knows already is the same person."""
    return next((each for each in keeper.companions.all() if look_alike(each.name, name)), None)


def _as_a_whole(group: Group, member: Membership) -> tuple[Group, Membership]:
    """A seat at a club's table takes the club's membership along, if that can be given."""
    parent, whole = group.whole(member)
    return (parent, whole) if parent.may_ask_for(whole) else (group, member)


def _check_newcomer(group: Group, newcomer: Player) -> None:
    """Taking a membership never destroys another."""
    theirs = group.member_of(newcomer.identity)
    if theirs and theirs.status == REMOVED:
        raise NotAllowed(group.you_are_removed)
    group.check_holder(newcomer)
    seats = Seat.objects.taken().filter(player=newcomer, table__in=group.lively_tables())
    if (theirs and (theirs.is_in or newcomer.user_id)) or seats.filter(
        table__status__in=UNFINISHED
    ):
        raise NotPossible(_("This browser is here already, as someone else. Leave first."))


def _hand_over_device(group: Group, holder: Player, newcomer: Player) -> None:
    """Those who play on the holder's device go on to the newcomer's."""
    _hand_over(group, holder, newcomer)
    is_here = Q(pk__in=group.members.values("player")) | Q(seats__table__in=group.tables)
    for each in holder.companions.filter(is_here).distinct():
        twin = companion_called(newcomer, each.name) or newcomer.companions.create(
            identity=unreachable_identity(), name=each.name, face=each.face
        )
        if earlier := group.member_of(twin.identity):
            set_aside(group, earlier)
        _hand_over(group, each, twin)


def _hand_over(group: Group, holder: Player, newcomer: Player) -> None:
    """Games that both of them played in stay as they are."""
    with group.editing_tables(holder) as rows:
        Seat.objects.waiting().filter(table__in=rows, player=newcomer).delete()
        free = list(rows.exclude(seats__player=newcomer).values_list("pk", flat=True))
        seats = Seat.objects.filter(table__in=free)
        seats.filter(named_after=holder).update(named_after=newcomer)
        seats.filter(player=holder).update(player=newcomer, asked_by=None)
        rows.filter(opener=holder).update(opener=newcomer)
        Announcement.objects.filter(table__in=free, player=holder).update(player=newcomer)
        scores = Score.objects.filter(match__table__in=group.tables)
        shared = list(scores.filter(player=newcomer).values_list("match", flat=True))
        theirs = Q(player=holder, game__match__table__in=group.tables)
        Result.objects.filter(theirs).exclude(game__match__in=shared).update(player=newcomer)
        scores.filter(player=holder).exclude(match__in=shared).update(player=newcomer)
        group.members.filter(player=holder).update(player=newcomer, asked_by=None)
    if member := group.member_of(newcomer.identity):
        joining.show_label(group, member)
    group.holder_changed(holder, newcomer)
