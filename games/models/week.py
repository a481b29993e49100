"""A club's deals of the week. Written by `games.weekly`."""

from django.db import models

from games.models.club import Club, Member
from games.models.game import Game
from games.models.set_deal import SetDeal


class WeekDeal(SetDeal):
    club = models.ForeignKey(Club, models.CASCADE, related_name="week_deals", db_index=False)
    week = models.DateField(db_index=True)  # its Monday
    number = models.PositiveSmallIntegerField()
    rules = models.JSONField()  # the club's, as the week's deals were made

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "week", "number"], name="one_deal_per_number")
        ]

    def __str__(self) -> str:
        return f"Deal {self.number} of {self.week}"


class WeekAttempt(models.Model):
    """It keeps its own figures, so that a past week outlives a deleted account's games."""

    deal = models.ForeignKey(WeekDeal, models.CASCADE, related_name="attempts", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="week_attempts")
    game = models.OneToOneField(Game, models.SET_NULL, null=True, blank=True, related_name="+")
    is_over = models.BooleanField(default=False)
    place = models.PositiveSmallIntegerField(null=True, blank=True)  # if finished within the week
    points = models.SmallIntegerField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["deal", "member"], name="one_attempt_each")]

    def __str__(self) -> str:
        return f"Attempt {self.pk}"
