"""A match of one, three, five or seven games, and each seat's score in it."""

from django.db import models
from django.utils import timezone

from accounts.models import Player


class Progress(models.TextChoices):
    PLAYING = "playing"
    FINISHED = "finished"
    ABANDONED = "abandoned"


class Match(models.Model):
    table = models.ForeignKey("Table", models.PROTECT, related_name="matches")
    length = models.PositiveSmallIntegerField()
    first_seat = models.PositiveSmallIntegerField()  # got the first card of the first game
    status = models.CharField(max_length=16, choices=Progress, default=Progress.PLAYING)
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "matches"

    def __str__(self) -> str:
        return f"Match {self.pk}"


class Score(models.Model):
    """Who sat in a position for a match, and how they stand."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="scores")
    position = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="scores"
    )
    name = models.CharField(max_length=200, blank=True)
    level = models.CharField(max_length=16, blank=True)
    points = models.SmallIntegerField(default=0)
    place = models.PositiveSmallIntegerField(null=True, blank=True)  # once the match is over
    abandoned = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "position"], name="one_score_per_position")
        ]

    def __str__(self) -> str:
        return f"Seat {self.position} in match {self.match_id}"
