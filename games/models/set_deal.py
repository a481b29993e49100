from django.db import models


class SetDeal(models.Model):
    """Cards that many people play alone, against CPUs that answer alike."""

    hands = models.JSONField()  # the person's is the first
    secret = models.CharField(max_length=64)  # seeds the CPUs' decisions
    # What Hard made of the person's hand.
    mark_place = models.PositiveSmallIntegerField(null=True, blank=True)
    mark_points = models.SmallIntegerField(null=True, blank=True)

    class Meta:
        abstract = True


class Answer(models.Model):
    """What a CPU played in one position of a set deal. Written by `games.live.answers`."""

    line = models.CharField(max_length=32, unique=True)  # a hash, which gives no card away
    text = models.CharField(max_length=12)
    made_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Answer {self.pk}"
