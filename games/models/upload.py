from django.db import models

from accounts.models import Player
from games.models.keys import new_key


class Upload(models.Model):
    """A game record that someone brought to replay. It counts toward nobody's record."""

    replay_key = models.CharField(max_length=32, unique=True, default=new_key, editable=False)
    # Whoever brought it. Nobody for a game that Hard played, or if it is older than this column.
    player = models.ForeignKey(
        Player, models.CASCADE, null=True, blank=True, editable=False, related_name="uploads"
    )
    record = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Upload {self.pk}"
