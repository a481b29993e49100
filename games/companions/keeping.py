"""The people whom a device remembers."""

from contextlib import suppress

from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404
from django.utils.translation import gettext as _

from accounts import arrivals
from accounts.identity import unreachable_identity
from accounts.models import Player
from games import tables
from games.memberships import joining, moving
from games.memberships.groups import LASTING
from games.memberships.table_group import TableGroup
from games.models import Seat
from games.tables import many
from games.tables.actions import seated
from games.tables.opening import one_at_a_time
from games.tables.refusals import NotPossible

MOST = 8


def kept_by(device: str | None) -> QuerySet[Player]:
    return Player.objects.filter(keeper__identity=device or "").order_by("pk")


def find(device: str | None, player_id: str) -> Player:
    for companion in kept_by(device):
        if str(companion.pk) == player_id:
            return companion
    raise NotPossible(_("That person is no longer on this device."))


@transaction.atomic
def keep(keeper: Player, name: str, face: str) -> Player:
    """A double tap adds one."""
    one_at_a_time(keeper)
    name = keeper.name if keeper.name_is_held else name
    if same := moving.companion_called(keeper, name):
        return same
    if keeper.companions.count() >= MOST:
        text = _("A device can remember up to %(most)s people. Remove one first.")
        raise NotPossible(text % {"most": MOST})
    return keeper.companions.create(identity=unreachable_identity(), name=name, face=face)


def seat(key: str, device: str | None, companion: Player) -> None:
    with TableGroup.editing(key) as group:
        seated(group.table, device)
        if not group.table.is_among_friends:
            raise NotPossible(_("People can share a device only at a table of friends."))
        if not group.table.seat_of(companion.identity):
            joining.join(group, companion, companion.name)
            tables.update(group.table, rated=False)


def forget(companion: Player) -> None:
    """They leave their tables and clubs. Their games stay in the others' records and scores."""
    for kind in LASTING.values():
        for key in kind.keys_of(companion):
            with suppress(Http404), kind.editing(key) as group:
                if (member := group.member_of(companion.identity)) and member.is_in:
                    joining.leave(group, member)
    many.leave_every_table(companion)
    Player.objects.filter(pk=companion.pk).update(keeper=None, name="")


def follow_guest(guest: Player, account: Player, **kwargs: object) -> None:
    """Someone whom both the guest's device and the account know becomes one person."""
    for companion in guest.companions.all():
        if twin := moving.companion_called(account, companion.name):
            arrivals.absorb(companion, twin)
    moved = list(guest.companions.all())
    guest.companions.update(keeper=account)
    many.edit(Seat.objects.filter(player__in=moved))
