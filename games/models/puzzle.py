"""What a player has made of the puzzles. The puzzles themselves ship with the engine."""

from django.db import models
from django.utils import timezone

from accounts.models import Player
from games.models.game import Result


class PuzzleTry(models.Model):
    """A first try, which is the only one that counts."""

    # The unique constraint below is the index.
    player = models.ForeignKey(Player, models.CASCADE, related_name="puzzle_tries", db_index=False)
    puzzle = models.CharField(max_length=16)  # its key
    solved = models.BooleanField()
    solved_later = models.BooleanField(db_default=False)  # which only takes it off Try again
    mu = models.FloatField()  # the player's puzzle rating after it
    sigma = models.FloatField()
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "puzzle tries"
        constraints = [
            models.UniqueConstraint(fields=["player", "puzzle"], name="one_try_per_puzzle")
        ]

    def __str__(self) -> str:
        return f"Try at puzzle {self.puzzle}"


class Blunder(models.Model):
    """A player's own, which comes back as a puzzle."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="blunders", db_index=False)
    number = models.PositiveSmallIntegerField()  # of the move
    found_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(null=True, blank=True)  # until it has come back twice
    solved = models.JSONField(default=list, blank=True)  # at each return

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["result", "number"], name="one_blunder_per_move")
        ]

    def __str__(self) -> str:
        return f"Blunder at move {self.number}"
