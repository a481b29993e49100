"""The lock that every change to a tournament takes, and who hears of the change."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.shortcuts import get_object_or_404

from games.clubs.facts import roll
from games.models import Tournament
from games.tournaments import facts


@contextmanager
def editing(key: str) -> Iterator[Tournament]:
    """It saves the tournament's own row at the end."""
    with transaction.atomic():
        tournament = get_object_or_404(Tournament.objects.select_for_update(no_key=True), key=key)
        was_dealing, was_open = tournament.plan, tournament.is_open
        yield tournament
        tournament.save()
        if not (was_dealing and tournament.plan):  # until its last step, a deal shows nowhere
            for topic in facts.progress, facts.field, facts.this_round:
                topic.changed(key)
        if tournament.club and (tournament.has_ended or tournament.is_open != was_open):
            roll.changed(tournament.club.key)
