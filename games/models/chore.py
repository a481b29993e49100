from django.db import models


class Chore(models.Model):
    """When a piece of periodic work is next due. Written by `games.live.scheduler`."""

    name = models.CharField(max_length=80, primary_key=True)
    due_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
