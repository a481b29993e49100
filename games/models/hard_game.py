from django.db import models
from django.utils import timezone

from games.models.game import Game
from games.models.upload import Upload


class HardGame(models.Model):
    """A game or an upload played again, with Hard in one seat. Written by `games.coach`."""

    # The unique constraints below are the indexes.
    game = models.ForeignKey(
        Game, models.CASCADE, null=True, blank=True, related_name="+", db_index=False
    )
    upload = models.ForeignKey(
        Upload, models.CASCADE, null=True, blank=True, related_name="+", db_index=False
    )
    seat = models.PositiveSmallIntegerField()
    moves = models.TextField(blank=True)  # so far, with spaces between them
    leased_until = models.DateTimeField(default=timezone.now)  # a worker has it until then
    # What there is to watch, once the game is over.
    record = models.OneToOneField(
        Upload, models.CASCADE, null=True, blank=True, related_name="hard_game"
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "seat"], name="one_hard_game_per_game_seat"),
            models.UniqueConstraint(
                fields=["upload", "seat"], name="one_hard_game_per_upload_seat"
            ),
            models.CheckConstraint(
                condition=models.Q(game__isnull=True, upload__isnull=False)
                | models.Q(game__isnull=False, upload__isnull=True),
                name="hard_game_of_game_or_upload",
            ),
        ]

    def __str__(self) -> str:
        return f"Hard's game {self.pk}"
