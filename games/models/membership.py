"""Someone's part in a group: a seat, a member or an entrant. Written by `games.memberships`."""

from typing import TYPE_CHECKING, Any

from django.db import models

from accounts.models import Player

IN, AWAY, LEFT, REMOVED = "in", "away", "left", "removed"


class Membership(models.Model):
    """The row stays after a removal, so that it can be renamed or let back."""

    class Status(models.TextChoices):
        IN = IN
        AWAY = AWAY  # missed a tournament's game, and is not seated until their page is open
        LEFT = LEFT
        REMOVED = REMOVED

    name = models.CharField(max_length=200, blank=True)  # a label that no other in the group has
    name_is_set = models.BooleanField(default=False, db_default=False)  # by the group's leader
    status = models.CharField(max_length=8, choices=Status, default=IN, db_default=IN)
    # It left or was removed with the owner of its device, and comes back with them.
    went_along = models.BooleanField(default=False, db_default=False)
    # Someone in another browser who says that it is theirs.
    asked_by = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    refused = models.BooleanField(default=False, db_default=False)  # the answer to them
    moved_at = models.DateTimeField(null=True, blank=True)  # to another browser

    if TYPE_CHECKING:  # each kind of membership declares its own
        player: Any
        player_id: Any

    class Meta:
        abstract = True

    @property
    def is_in(self) -> bool:
        return self.status in (IN, AWAY)
