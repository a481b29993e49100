from django.db import models

from accounts.models import Player


class Waiter(models.Model):
    """Someone in the queue of Play online, and then the table that it gave them."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="+")
    joined_at = models.DateTimeField()
    here_until = models.DateTimeField(db_index=True)  # renewed while their page is open
    table = models.ForeignKey("Table", models.CASCADE, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return f"Waiter {self.pk}"
