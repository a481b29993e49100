"""The people whom a device remembers."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.identity import unreachable_identity
from accounts.models import Player
from games import tables
from games.live.admission import why_closed
from games.memberships import groups, holding
from games.memberships.groups import TableGroup
from games.models import Table
from games.models.membership import LEFT, REMOVED
from games.tables import seating
from games.tables.actions import seated
from games.tables.opening import one_at_a_time
from games.tables.refusals import NotAllowed, NotPossible
from games.words import look_alike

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
    """A name that the device knows already is the same person, so a double tap adds one."""
    one_at_a_time(keeper)
    known = list(keeper.companions.all())
    if same := next((each for each in known if look_alike(each.name, name)), None):
        return same
    if len(known) >= MOST:
        text = _("A device can remember up to %(most)s people. Remove one first.")
        raise NotPossible(text % {"most": MOST})
    return keeper.companions.create(identity=unreachable_identity(), name=name, face=face)


def seat(key: str, device: str | None, companion: Player) -> None:
    with TableGroup.editing(key) as group:
        table = group.table
        seated(table, device)
        if table.seat_of(companion.identity):
            return
        if not table.with_friends or table.with_strangers:
            raise NotPossible(_("People can share a device only at a table of friends."))
        if objection := why_closed(table, companion.identity):
            raise NotAllowed(objection)
        name = group.name_for(companion, companion.name)
        seating.add(table, name, player=companion, absent_since=timezone.now())
        tables.update(table, rated=False)


def forget(companion: Player) -> None:
    """They leave their tables and clubs. Their games stay in the others' records and scores."""
    for kind in groups.kinds.values():
        for key in kind.keys_of(companion):
            with kind.editing(key) as group:
                place = group.place_of(companion.identity)
                if place and place.status not in (LEFT, REMOVED):
                    holding.leave(group, place)
    theirs = Table.objects.filter(seats__player=companion)
    for key in set(theirs.values_list("key", flat=True)):
        with tables.editing(key) as table:
            if sitter := table.seat_of(companion.identity):
                seating.vacate(table, sitter)
    Player.objects.filter(pk=companion.pk).update(keeper=None, name="")
