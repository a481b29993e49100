"""Making a tournament, and who is in it. The rest runs inside `locking.editing`."""

import secrets
from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from games import tables
from games.models import Announcement, Entrant, Score, Seat, Tournament
from games.tables import seating
from games.tables.opening import one_at_a_time
from games.tables.refusals import NotAllowed, NotPossible
from games.tournaments import facts, locking, rounds

MOST_PLAYERS, MOST_OPEN = 120, 10
DOUBLE_TAP = timedelta(seconds=5)

IN, AWAY, LEFT, REMOVED = Entrant.Status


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


def enter(tournament: Tournament, player: Player, name: str) -> None:
    """Coming back keeps the old name, which the organiser may have changed."""
    known = tournament.entrants.filter(player=player).first()
    if known and known.status == REMOVED:
        raise NotAllowed(_("The organiser has removed you from this tournament."))
    if known and known.status != LEFT:
        return
    if tournament.has_ended:
        raise NotPossible(_("This tournament has ended."))
    if tournament.round + bool(tournament.plan) >= tournament.rounds:
        raise NotPossible(_("The last round has already begun."))
    if tournament.entrants.filter(status__in=[IN, AWAY]).count() >= MOST_PLAYERS:
        raise NotPossible(
            _("This tournament is full, with %(most)s players.") % {"most": MOST_PLAYERS}
        )
    tournament.entrants.update_or_create(
        player=player, defaults={"status": IN}, create_defaults={"name": name}
    )
    facts.running_for.changed(player.identity)


def attend(key: str, identities: Collection[str]) -> None:
    """Someone who missed a game is seated again once their page is open."""
    back = Entrant.objects.filter(tournament__key=key, player__identity__in=identities, status=AWAY)
    if back.exists():
        back.update(status=IN)
        facts.field.changed(key)


def entrant_in(tournament: Tournament, entrant_id: str) -> Entrant:
    for entrant in tournament.entrants.exclude(status=REMOVED):
        if str(entrant.pk) == entrant_id:
            return entrant
    raise NotPossible(_("That player has already left."))


def withdraw(entrant: Entrant, status: str) -> None:
    """A CPU finishes their game."""
    Entrant.objects.filter(pk=entrant.pk).update(status=status)
    if entrant.player is None:
        return
    why = Announcement.Kind.REMOVED if status == REMOVED else Announcement.Kind.LEFT
    playing = rounds.in_play(entrant.tournament).filter(seats__player=entrant.player)
    for key in list(playing.values_list("key", flat=True)):
        with tables.editing(key) as table:
            if seat := table.seat_of(entrant.player.identity):
                seating.vacate(table, seat, why)
    facts.running_for.changed(entrant.player.identity)


def rename(entrant: Entrant, name: str) -> None:
    """At their tables too, and so in everyone's replays and records."""
    Entrant.objects.filter(pk=entrant.pk).update(name=name)
    for key, position in entrant.sittings.values_list("table__key", "position"):
        with tables.editing(key) as table:
            Seat.objects.filter(table=table.id, position=position).update(name=name)
            Score.objects.filter(match__table=table.id, position=position).update(name=name)
            Announcement.objects.filter(table=table.id, name=entrant.name).update(name=name)


def follow_guest(guest: Player, account: Player, **kwargs: object) -> None:
    """Where both have entered, the account's entry goes on."""
    facts.running_for.changed(account.identity)
    guest.tournaments.update(organiser=account)
    guest.entries.exclude(tournament__entrants__player=account).update(player=account)
    guest.entries.exclude(status=REMOVED).update(status=LEFT)


def forget(player: Player) -> None:
    player.entries.exclude(status=REMOVED).update(status=LEFT)
    player.entries.update(name="", player=None)
    for key in list(player.tournaments.exclude(status=rounds.ENDED).values_list("key", flat=True)):
        with locking.editing(key) as tournament:
            # Nobody is left to start it, or to resume it.
            if tournament.status == rounds.GATHERING:
                rounds.end(tournament)
            rounds.set_paused(tournament, False)
