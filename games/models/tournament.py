"""A tournament, who is in it, and where each sat in each round."""

from django.db import models
from django.utils import timezone

from accounts.models import Player
from games.models.keys import new_key
from games.models.membership import Membership


class Tournament(models.Model):
    """Change it, its entrants and its sittings only inside `games.tournaments.locking.editing`."""

    class Status(models.TextChoices):
        GATHERING = "gathering"
        PLAYING = "playing"
        BETWEEN_ROUNDS = "between_rounds"
        ENDED = "ended"

    key = models.CharField(max_length=32, unique=True, default=new_key)
    code = models.CharField(max_length=6, blank=True)  # until it ends
    name = models.CharField(max_length=200, blank=True)
    organiser = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="tournaments"
    )
    club = models.ForeignKey(
        "Club", models.SET_NULL, null=True, blank=True, related_name="tournaments"
    )
    rules = models.JSONField()
    rounds = models.PositiveSmallIntegerField()
    timer = models.PositiveSmallIntegerField()
    status = models.CharField(
        max_length=16, choices=Status, default=Status.GATHERING, db_index=True
    )
    round = models.PositiveSmallIntegerField(default=0)  # the latest to be dealt
    paused = models.BooleanField(default=False)
    deserted = models.BooleanField(default=False, db_default=False)  # paused for want of players
    entry_closed = models.BooleanField(default=False, db_default=False)  # by the organiser
    # While a round is dealt, a table at a time: its deal and the groups still to seat.
    # Empty while the tables of an ended tournament are cleared away.
    plan = models.JSONField(null=True, blank=True)
    next_round_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["code"], condition=~models.Q(code=""), name="one_tournament_per_code"
            )
        ]
        indexes = [
            models.Index(
                fields=["id"], condition=models.Q(plan__isnull=False), name="tournaments_in_hand"
            )
        ]

    def __str__(self) -> str:
        return f"Tournament {self.pk}"

    @property
    def has_ended(self) -> bool:
        return self.status == self.Status.ENDED

    @property
    def is_open(self) -> bool:
        """Whether someone may still enter."""
        has_rounds_to_deal = self.round + bool(self.plan) < self.rounds
        return has_rounds_to_deal and not self.entry_closed and not self.has_ended


class Entrant(Membership):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    player = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="entries"
    )
    seen_at = models.DateTimeField(null=True, blank=True)  # at its page, during a pause

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="one_entry_per_player")
        ]

    def __str__(self) -> str:
        return f"Entrant {self.pk}"


class Sitting(models.Model):
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="sittings", db_index=False)
    round = models.PositiveSmallIntegerField()
    table = models.ForeignKey("Table", models.PROTECT, related_name="sittings")
    position = models.PositiveSmallIntegerField()
    score = models.PositiveSmallIntegerField(null=True, blank=True)  # once the round has ended
    missed = models.BooleanField(default=False, db_default=False)  # so its score is 0
    working = models.JSONField(null=True, blank=True)  # how the score came about

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["entrant", "round"], name="one_sitting_per_round")
        ]

    def __str__(self) -> str:
        return f"Entrant {self.entrant_id} in round {self.round}"
