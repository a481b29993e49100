"""A club as a group of members."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.clubs import facts, scores
from games.memberships import joining
from games.memberships.groups import LastingGroup
from games.models import Club, Member, Result, Seat
from games.models.membership import IN
from games.tables.refusals import NotPossible

MOST_CLUBS, MOST_MEMBERS = 20, 200
MOST_EARLIER_GAMES = 100


class ClubGroup(LastingGroup):
    name, model = facts.CLUB, Member
    leaders_page, members_page = "club", "club-settings"
    leader_only = _("Only the club’s owner can do that.")
    you_are_removed = _("The owner has removed you from this club.")
    row: Club

    @classmethod
    @contextmanager
    def editing(cls, key: str) -> Iterator[Self]:
        with transaction.atomic():
            club = get_object_or_404(Club.objects.select_for_update(no_key=True), key=key)
            facts.roll.changed(key)
            facts.gathering.changed(key)
            yield cls(club)

    def is_leader(self, identity: str | None) -> bool:
        return self.members.filter(is_owner=True, player__identity=identity or "").exists()

    def may_ask_for(self, member: Member) -> bool:
        """Nobody stands above the owner to agree."""
        return super().may_ask_for(member) and not member.is_owner

    def joined(self, member: Member) -> None:
        """Their games at its tables count, and those on their device who were invited join too."""
        assert member.player
        self.members.filter(pk=member.pk).update(claim_key="")
        played = Result.objects.filter(
            player=member.player, game__match__table__in=self.tables.filter(kind=facts.CLUB)
        )
        games = played.order_by("-game").values_list("game", flat=True)[:MOST_EARLIER_GAMES]
        facts.scores_changed(self.row, scores.count(self.row, games))
        invited = Seat.objects.filter(invited=True, table__in=self.tables)
        if invited.filter(player=member.player).exists():
            with self.editing_tables(member.player):
                invited.filter(player=member.player).update(invited=False)
        for seat in invited.filter(player__keeper=member.player):
            assert seat.player
            joining.join(self, seat.player, seat.name)

    def holder_changed(self, *players: Player) -> None:
        for player in players:
            facts.clubs_of.changed(player.identity)

    def check_size(self) -> None:
        if self.members.filter(status=IN).count() >= MOST_MEMBERS:
            raise NotPossible(_("A club can have up to %(most)s members.") % {"most": MOST_MEMBERS})

    def check_holder(self, player: Player) -> None:
        if player.memberships.filter(status=IN).count() >= MOST_CLUBS:
            text = _("You can be in up to %(most)s clubs. Leave one first.")
            raise NotPossible(text % {"most": MOST_CLUBS})
