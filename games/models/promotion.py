from django.db import models
from django.utils import timezone

from accounts.models import Player


class Promotion(models.Model):
    """A rank earned. `Player.rank` has the highest, so that showing it takes no join."""

    # The unique constraint below is the index.
    player = models.ForeignKey(Player, models.CASCADE, related_name="promotions", db_index=False)
    rank = models.PositiveSmallIntegerField()  # 1 is 10 kyu
    table = models.ForeignKey("Table", models.SET_NULL, null=True, blank=True, related_name="+")
    earned_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "rank"], name="each_rank_once")]

    def __str__(self) -> str:
        return f"Promotion {self.pk}"
