"""A club as a group of places."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Self

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Player
from games.clubs import facts
from games.memberships.groups import LastingGroup
from games.models import Club, Member, Table
from games.models.membership import IN, LastingPlace
from games.tables.refusals import NotPossible

MOST_CLUBS, MOST_MEMBERS = 20, 200


class ClubGroup(LastingGroup):
    kind, model = facts.ORIGIN, Member
    row: Club

    @classmethod
    @contextmanager
    def editing(cls, key: str) -> Iterator[Self]:
        with transaction.atomic():
            club = get_object_or_404(Club.objects.select_for_update(no_key=True), key=key)
            facts.roll.changed(key)
            facts.gathering.changed(key)
            yield cls(club)

    @classmethod
    def attend(cls, key: str, identities: Collection[str]) -> None:
        cls.note_seen(Member.objects.filter(club__key=key), identities)

    @property
    def places(self) -> QuerySet[Member]:
        return self.row.members  # type: ignore[return-value]

    @property
    def tables(self) -> QuerySet[Table]:
        return self.row.tables.filter(policy__origin=self.kind)

    def url(self) -> str:
        return reverse("club", args=[self.key])

    leaders_url = url

    def removed_words(self) -> str:
        return _("The owner has removed you from this club.")

    def is_leader(self, identity: str | None) -> bool:
        return self.places.filter(is_owner=True, player__identity=identity or "").exists()

    def may_ask_for(self, place: LastingPlace) -> bool:
        """Nobody stands above the owner to agree."""
        return super().may_ask_for(place) and not getattr(place, "is_owner", False)

    def holder_changed(self, *players: Player) -> None:
        for player in players:
            facts.clubs_of.changed(player.identity)

    def check_size(self) -> None:
        if self.places.filter(status=IN).count() >= MOST_MEMBERS:
            raise NotPossible(_("A club can have up to %(most)s members.") % {"most": MOST_MEMBERS})

    def check_holder(self, player: Player) -> None:
        if player.memberships.filter(status=IN).count() >= MOST_CLUBS:
            text = _("You can be in up to %(most)s clubs. Leave one first.")
            raise NotPossible(text % {"most": MOST_CLUBS})
