"""Someone's part in a group: a seat, a member or an entrant. Written by `games.memberships`."""

from typing import TYPE_CHECKING, Any

from django.db import models

from accounts.models import Player

IN, AWAY, LEFT, REMOVED = "in", "away", "left", "removed"


class Place(models.Model):
    # Its label, which no other place in the group has.
    name = models.CharField(max_length=200, blank=True)
    # Someone in another browser who says that it is theirs.
    asked_by = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")

    if TYPE_CHECKING:  # each kind of place declares its own
        player: Any
        player_id: Any

    class Meta:
        abstract = True


class LastingPlace(Place):
    """The row stays after leaving or removal, with its results."""

    name_is_set = models.BooleanField(default=False, db_default=False)  # by the group's leader
    seen_at = models.DateTimeField(null=True, blank=True)  # on the group's page
    moved_at = models.DateTimeField(null=True, blank=True)  # to another browser

    if TYPE_CHECKING:
        status: Any

    class Meta:
        abstract = True
