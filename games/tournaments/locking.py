"""The lock that every change to a tournament takes, and who hears of the change."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from games.live import pages
from games.models import Tournament
from games.tables.refusals import NotAllowed


def topic(key: str, identity: str | None = "") -> str:
    """Of everyone's pages, or with `identity` of one person's."""
    return f"tournament.{key}.{identity}"


@contextmanager
def editing(key: str) -> Iterator[Tournament]:
    """It saves the tournament's own row at the end."""
    with transaction.atomic():
        tournament = get_object_or_404(Tournament.objects.select_for_update(no_key=True), key=key)
        before = tournament.status, tournament.round, tournament.paused
        yield tournament
        tournament.save()
        # Not for a newcomer, or a class arriving would draw everyone's page for each of them.
        if before != (tournament.status, tournament.round, tournament.paused):
            pages.changed(topic(key))


@contextmanager
def organising(key: str, identity: str | None) -> Iterator[Tournament]:
    with editing(key) as tournament:
        if not is_organiser(tournament, identity):
            raise NotAllowed(_("Only the organiser can do that."))
        yield tournament


def is_organiser(tournament: Tournament, identity: str | None) -> bool:
    return tournament.organiser is not None and tournament.organiser.identity == identity
