"""Each day's deal, and who has had their attempt at it. Written by `games.daily`."""

from django.db import models

from accounts.models import Player
from games.models.game import Result
from games.models.set_deal import SetDeal


class DailyDeal(SetDeal):
    day = models.DateField(unique=True)  # in UTC

    def __str__(self) -> str:
        return f"Daily deal of {self.day}"


class Attempt(models.Model):
    # The unique constraint below is the index.
    deal = models.ForeignKey(DailyDeal, models.PROTECT, related_name="attempts", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts")
    result = models.OneToOneField(Result, models.CASCADE, related_name="attempt")
    ranked = models.BooleanField()  # begun while logged in
    zone = models.CharField(max_length=64, blank=True, db_default="")  # the player's, for streaks
    alias = models.CharField(max_length=32, blank=True, db_default="")  # its name in the ranking

    class Meta:
        constraints = [models.UniqueConstraint(fields=["deal", "player"], name="one_attempt_a_day")]

    def __str__(self) -> str:
        return f"Attempt {self.pk}"
