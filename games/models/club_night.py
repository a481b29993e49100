from django.db import models

from games.models.club import Club


class ClubNight(models.Model):
    """A weekly time on the wall clock of one place, so that it follows daylight saving there."""

    club = models.OneToOneField(Club, models.CASCADE, primary_key=True, related_name="night")
    weekday = models.PositiveSmallIntegerField()  # Monday is 0
    time = models.TimeField()
    zone = models.CharField(max_length=64)

    def __str__(self) -> str:
        return f"Night of club {self.pk}"
