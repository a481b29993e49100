from django.db import models
from django.utils import timezone

from games.models.club import Club


class ClubNight(models.Model):
    """A weekly time on the wall clock of one place, so that it follows daylight saving there."""

    club = models.OneToOneField(Club, models.CASCADE, primary_key=True, related_name="night")
    weekday = models.PositiveSmallIntegerField()  # Monday is 0
    time = models.TimeField()
    zone = models.CharField(max_length=64)
    set_at = models.DateTimeField(default=timezone.now)
    # A calendar takes a changed event only if this has risen, so a night that is off keeps its row.
    sequence = models.PositiveIntegerField(default=1)
    is_on = models.BooleanField(default=True)

    def __str__(self) -> str:
        return f"Night of club {self.pk}"
