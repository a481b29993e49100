from django.db import models
from django.utils import timezone

from games.models.game import Game
from games.models.upload import Upload


class Review(models.Model):
    """The coach's verdicts on one seat of a game or an upload. Written by `games.coach`."""

    # The unique constraints below are the indexes.
    game = models.ForeignKey(
        Game, models.CASCADE, null=True, blank=True, related_name="reviews", db_index=False
    )
    upload = models.ForeignKey(
        Upload, models.CASCADE, null=True, blank=True, related_name="reviews", db_index=False
    )
    seat = models.PositiveSmallIntegerField()
    format = models.PositiveSmallIntegerField()
    turns = models.PositiveSmallIntegerField()
    judged = models.PositiveSmallIntegerField(default=0)  # how many verdicts there are so far
    verdicts = models.JSONField(default=list, blank=True)
    accuracy = models.FloatField(null=True, blank=True)  # once every turn is judged
    leased_until = models.DateTimeField(default=timezone.now)  # a worker has it until then
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "seat"], name="one_review_per_game_seat"),
            models.UniqueConstraint(fields=["upload", "seat"], name="one_review_per_upload_seat"),
            models.CheckConstraint(
                condition=models.Q(game__isnull=True, upload__isnull=False)
                | models.Q(game__isnull=False, upload__isnull=True),
                name="review_of_game_or_upload",
            ),
        ]

    def __str__(self) -> str:
        return f"Review {self.pk}"

    @property
    def is_ready(self) -> bool:
        return self.judged == self.turns
