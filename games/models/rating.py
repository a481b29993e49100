from django.db import models

from accounts.models import Player


class Rating(models.Model):
    """Where an account's counted results have led. Written by `games.ratings.ledger`."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    mu = models.FloatField()
    sigma = models.FloatField()
    games = models.PositiveIntegerField(default=0)
    listed = models.BooleanField(default=False)  # the player's choice, so a rebuild keeps it

    class Meta:
        indexes = [models.Index(fields=["-mu"], condition=models.Q(listed=True), name="leaders")]

    def __str__(self) -> str:
        return f"Rating of player {self.pk}"
