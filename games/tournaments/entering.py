"""Making a tournament, and who is in it. The rest runs inside `locking.editing`."""

import secrets
from collections.abc import Collection, Iterator
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from games.clubs.group import ClubGroup
from games.memberships import joining, moving
from games.models import Entrant, Tournament
from games.models.membership import AWAY, IN, LEFT, REMOVED
from games.tables.opening import one_at_a_time
from games.tables.refusals import NotPossible
from games.tournaments import facts, locking, rounds
from games.tournaments.group import TournamentGroup

MOST_OPEN = 10
DOUBLE_TAP = timedelta(seconds=5)


@transaction.atomic
def create(organiser: Player, **columns: Any) -> Tournament:
    one_at_a_time(organiser)
    facts.running_for.changed(organiser.identity)
    unfinished = organiser.tournaments.exclude(status=rounds.ENDED)
    if twin := unfinished.filter(created_at__gt=timezone.now() - DOUBLE_TAP, **columns).first():
        return twin
    if unfinished.count() >= MOST_OPEN:
        text = _("You can run up to %(most)s tournaments at once. End one first.")
        raise NotPossible(text % {"most": MOST_OPEN})
    for _attempt in range(20):
        try:
            with transaction.atomic():
                code = str(100_000 + secrets.randbelow(900_000))
                return Tournament.objects.create(organiser=organiser, code=code, **columns)
        except IntegrityError:
            continue  # the code is in use
    raise NotPossible(_("Too many tournaments are running just now. Try again later."))


def run_or_entered_by(identity: str | None) -> QuerySet[Tournament]:
    entered = Entrant.objects.filter(player__identity=identity or "").exclude(status=REMOVED)
    theirs = Q(organiser__identity=identity or "") | Q(pk__in=entered.values("tournament"))
    return Tournament.objects.filter(theirs)


def attend(key: str, identities: Collection[str]) -> None:
    """Someone who missed a game is seated again once their page is open."""
    here = Entrant.objects.filter(tournament__key=key, player__identity__in=identities)
    now = timezone.now()
    unseen = here.filter(tournament__paused=True).exclude(seen_at__gt=now - facts.SEEN_FOR / 2)
    if unseen.exists():
        unseen.update(seen_at=now)
    if (back := here.filter(status=AWAY)).exists():
        back.update(status=IN)
        facts.field.changed(key)


def follow_guest(guest: Player, account: Player, **kwargs: object) -> None:
    facts.running_for.changed(account.identity)
    organised = list(guest.tournaments.values_list("key", flat=True))
    for key in {*organised, *guest.entries.values_list("tournament__key", flat=True)}:
        with TournamentGroup.editing(key) as group:
            moving.follow_guest(group, guest, account)
            if group.row.organiser == guest:
                group.row.organiser = account


def follow_removal(group: ClubGroup, player: Player, **kwargs: object) -> None:
    for event, entrant in _entries(group, player):
        joining.remove(event, entrant)


def follow_letting_back(group: ClubGroup, player: Player, **kwargs: object) -> None:
    for event, entrant in _entries(group, player):
        with suppress(NotPossible):  # it has filled up
            joining.let_back(event, entrant)


def follow_move(group: ClubGroup, player: Player, newcomer: Player, **kwargs: object) -> None:
    for event, entrant in _entries(group, player):
        with suppress(NotPossible):  # the new browser has entered by itself
            moving.move(event, entrant, newcomer)


def _entries(club: ClubGroup, player: Player) -> Iterator[tuple[TournamentGroup, Entrant]]:
    """A member's, in the club's unfinished tournaments. Each is locked while it is given."""
    running = club.row.tournaments.exclude(status=rounds.ENDED).filter(entrants__player=player)
    for key in list(running.values_list("key", flat=True)):
        with TournamentGroup.editing(key) as event:
            yield event, event.member_of(player.identity)


def forget(player: Player) -> None:
    for key in player.entries.values_list("tournament__key", flat=True):
        facts.field.changed(key)
    player.entries.exclude(status=REMOVED).update(status=LEFT)
    player.entries.update(name="", player=None)
    for key in list(player.tournaments.exclude(status=rounds.ENDED).values_list("key", flat=True)):
        with locking.editing(key) as tournament:
            # Nobody is left to start it, or to resume it.
            if tournament.status == rounds.GATHERING:
                rounds.end(tournament)
            rounds.set_paused(tournament, False)
