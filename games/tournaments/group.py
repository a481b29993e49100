"""A tournament as a group of places."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Player
from games.clubs import membership
from games.memberships.groups import LastingGroup
from games.models import Entrant, Table, Tournament
from games.models.membership import AWAY, IN
from games.tables.refusals import NotAllowed, NotPossible
from games.tournaments import facts, locking

MOST_PLAYERS = 120


class TournamentGroup(LastingGroup):
    kind, model = facts.ORIGIN, Entrant
    row: Tournament

    @classmethod
    @contextmanager
    def editing(cls, key: str) -> Iterator[Self]:
        with locking.editing(key) as tournament:
            yield cls(tournament)

    @property
    def places(self) -> QuerySet[Entrant]:
        return self.row.entrants  # type: ignore[return-value]

    @property
    def tables(self) -> QuerySet[Table]:
        return self.row.tables.all()

    def url(self) -> str:
        return reverse("tournament", args=[self.key])

    def leaders_url(self) -> str:
        return reverse("tournament-screen", args=[self.key])

    def removed_words(self) -> str:
        return _("The organiser has removed you from this tournament.")

    def is_leader(self, identity: str | None) -> bool:
        return locking.is_organiser(self.row, identity)

    def holder_changed(self, *players: Player) -> None:
        for player in players:
            facts.running_for.changed(player.identity)

    def check_open(self) -> None:
        if self.row.has_ended:
            raise NotPossible(_("This tournament has ended."))
        if self.row.entry_closed:
            raise NotPossible(_("The organiser has closed entry."))
        if not self.row.is_open:
            raise NotPossible(_("The last round has already begun."))

    def check_size(self) -> None:
        if self.places.filter(status__in=[IN, AWAY]).count() >= MOST_PLAYERS:
            text = _("This tournament is full, with %(most)s players.")
            raise NotPossible(text % {"most": MOST_PLAYERS})

    def check_holder(self, player: Player) -> None:
        if self.row.club and membership.is_removed(self.row.club.key, player.identity):
            raise NotAllowed(_("The owner has removed you from this club."))
