"""A tournament as a group of members."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.clubs.group import ClubGroup
from games.memberships.groups import LastingGroup
from games.models import Entrant, Tournament
from games.models.membership import AWAY, IN, REMOVED
from games.tables.refusals import NotAllowed, NotPossible
from games.tournaments import facts, locking

MOST_PLAYERS = 120


class TournamentGroup(LastingGroup):
    name, model = "tournament", Entrant
    leaders_page, members_page = "tournament-screen", "tournament-players"
    leader_only = _("Only the organiser can do that.")
    you_are_removed = _("The organiser has removed you from this tournament.")
    row: Tournament

    @classmethod
    @contextmanager
    def editing(cls, key: str) -> Iterator[Self]:
        with locking.editing(key) as tournament:
            yield cls(tournament)

    def is_leader(self, identity: str | None) -> bool:
        return self.row.organiser is not None and self.row.organiser.identity == identity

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
        if self.members.filter(status__in=[IN, AWAY]).count() >= MOST_PLAYERS:
            text = _("This tournament is full, with %(most)s players.")
            raise NotPossible(text % {"most": MOST_PLAYERS})

    def check_holder(self, player: Player) -> None:
        if self.row.club and ClubGroup.status_of(self.row.club.key, player.identity) == REMOVED:
            raise NotAllowed(ClubGroup.you_are_removed)
