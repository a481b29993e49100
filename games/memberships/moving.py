"""Moving a place to another browser. Each runs inside `Group.editing`."""

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.identity import unreachable_identity
from accounts.models import Player
from games import tables
from games.memberships import groups, holding
from games.memberships.groups import UNFINISHED, Group, LastingGroup, TableGroup
from games.models import Announcement, Latecomer, Result, Score, Seat
from games.models.membership import LEFT, REMOVED, LastingPlace, Place
from games.tables import seating
from games.tables.refusals import NotAllowed, NotPossible


def find(group: Group, place_id: str) -> Place:
    """By id, since a name or a position may have changed hands after a page was drawn."""
    if place_id.isascii() and place_id.isdecimal() and len(place_id) < 19:
        rows = group.places.exclude(player=None).select_related("player")
        if place := rows.filter(pk=place_id).first():
            return place  # type: ignore[no-any-return]
    raise NotPossible(groups.no_longer_here())


def ask(group: Group, place: Place, asker: Player) -> None:
    if not group.may_ask_for(place):
        raise NotAllowed(_("That place can’t be moved. If it is an account’s, log in."))
    check_move(group, place, asker)
    if group.is_leader(asker.identity):
        raise NotAllowed(_("Nobody can agree to their own request."))
    group.places.filter(asked_by=asker).update(asked_by=None)
    group.places.filter(pk=place.pk).update(asked_by=asker)


def answer(group: Group, place: Place, identity: str | None, asker_id: str, agree: bool) -> None:
    """It names the asker, so that nobody else can slip in under a question that is on screen."""
    asker = place.asked_by
    if not group.may_agree(identity, place) or (asker and asker.identity == identity):
        raise NotAllowed(_("That is not for you to answer."))
    if asker is None or str(asker.pk) != asker_id:
        return  # a double tap, or someone else has answered
    group.places.filter(pk=place.pk).update(asked_by=None)
    if not agree:
        return
    # At a club's table, the seat is only part of their place.
    if isinstance(group, TableGroup) and (parent := group.parent):
        whole = parent.place_of(place.player.identity)
        if whole and parent.may_ask_for(whole):
            group, place = parent, whole
    move(group, place, asker)


def check_move(group: Group, place: Place, newcomer: Player) -> None:
    """Taking a place never destroys another."""
    if not group.may_give(place):
        raise NotAllowed(_("That place can’t be moved. If it is an account’s, log in."))
    theirs = group.place_of(newcomer.identity)
    if isinstance(group, LastingGroup):
        if theirs and theirs.status == REMOVED:
            raise NotAllowed(group.removed_words())
        if theirs and theirs.status == LEFT and not newcomer.user_id:
            theirs = None
        if not theirs:
            group.check_holder(newcomer)
    is_seated = group.tables.filter(seats__player=newcomer, status__in=UNFINISHED).exists()
    if theirs or is_seated:
        raise NotPossible(_("This browser has a place here already. To take another, leave first."))


def move(group: Group, place: Place, newcomer: Player) -> None:
    """With its hand and its scores, and everyone is told."""
    check_move(group, place, newcomer)
    if old_place := group.place_of(newcomer.identity):
        set_aside(group, old_place)
    holder = place.player
    Player.objects.filter(pk=newcomer.pk, face="").update(face=holder.face)
    hand_over(group, place, newcomer)
    if isinstance(place, LastingPlace):
        group.places.filter(pk=place.pk).update(moved_at=timezone.now(), seen_at=timezone.now())
    for key in group.lively_tables().filter(seats__player=newcomer).values_list("key", flat=True):
        with tables.editing(key) as table:
            seating.announce(table, newcomer.pk, place.name, Announcement.Kind.MOVED)
    groups.moved.send(type(group), group=group, player=holder, newcomer=newcomer)


def set_aside(group: Group, place: Place) -> None:
    """The browser is someone else's now. The place waits, whole, to be asked for."""
    hand_over(group, place, Player.objects.create(identity=unreachable_identity()))


def follow_guest(group: LastingGroup, guest: Player, account: Player) -> LastingPlace | None:
    """Someone has logged in. Where both had a place, returns the one that is left over."""
    place, theirs = group.place_of(guest.identity), group.place_of(account.identity)
    if place is None:
        return None

    def strength(each: LastingPlace) -> tuple[bool, ...]:
        # Logging in neither undoes a removal, nor brings a guest's upon a member.
        is_in = each.status not in (LEFT, REMOVED)
        leads = is_in and group.is_leader(each.player.identity)
        return leads, is_in and each == theirs, each.status == REMOVED, is_in, each == theirs

    kept, spare = sorted([place, theirs], key=strength)[::-1] if theirs else (place, None)
    if spare:
        if spare.status != REMOVED:
            holding.leave(group, spare, alone=True)
        group.places.filter(pk=spare.pk).update(player=None)
    group.places.filter(pk=kept.pk).update(player=account, asked_by=None)
    group.holder_changed(guest, account)
    return spare


def hand_over(group: Group, place: Place, newcomer: Player) -> None:
    """Games that both of them played in stay as they are."""
    holder = place.player
    with group.editing_tables(holder) as rows:
        free = rows.exclude(seats__player=newcomer)
        Latecomer.objects.filter(table__in=rows, player=newcomer).delete()
        Latecomer.objects.filter(table__in=free, player=holder).update(player=newcomer)
        seats = Seat.objects.filter(table__in=list(free.values_list("pk", flat=True)))
        seats.filter(named_after=holder).update(named_after=newcomer)
        seats.filter(player=holder).update(player=newcomer, asked_by=None)
        rows.filter(opener=holder).update(opener=newcomer)
        scores = Score.objects.filter(match__table__in=group.tables)
        shared = list(scores.filter(player=newcomer).values_list("match", flat=True))
        theirs = Q(player=holder, game__match__table__in=group.tables)
        Result.objects.filter(theirs).exclude(game__match__in=shared).update(player=newcomer)
        scores.filter(player=holder).exclude(match__in=shared).update(player=newcomer)
        group.places.filter(pk=place.pk).update(player=newcomer, asked_by=None)
    place.player, place.asked_by = newcomer, None
    holding.show_label(group, place)
    group.holder_changed(holder, newcomer)
