"""A game is its rules, its deal and its moves. Results are derived, and stored for the record."""

from functools import lru_cache

from django.db import models
from django.utils import timezone

import rules_engine
from accounts.models import Player
from games.models.keys import new_key
from games.models.match import Match, Progress
from rules_engine.seal import Seal

# One object for equal rules, since the caches of a table's markup compare them at every move.
stored_rules = lru_cache(1024)(rules_engine.Rules)


class Game(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="games")
    number = models.PositiveSmallIntegerField(default=1)  # within the match, from 1
    replay_key = models.CharField(max_length=32, unique=True, default=new_key, editable=False)
    rules = models.JSONField()
    hands = models.JSONField()  # as dealt; secret until the game is finished
    first = models.PositiveSmallIntegerField(default=0, db_default=0)  # got the first card
    salt = models.CharField(max_length=32, blank=True)  # of the seal; as secret as the hands
    places = models.JSONField(default=list, blank=True)  # by seat, once finished
    points = models.JSONField(default=list, blank=True)  # likewise; higher is always better
    status = models.CharField(max_length=16, choices=Progress, default=Progress.PLAYING)
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_game_per_number")
        ]

    def __str__(self) -> str:
        return f"Game {self.pk}"

    def as_dealt(self) -> rules_engine.Game:
        return rules_engine.Game.from_hands(stored_rules(**self.rules), self.hands, self.first)

    def seal(self) -> Seal | None:
        hands = (map(rules_engine.Card.parse, hand) for hand in self.hands)
        return Seal.of(hands, self.salt) if self.salt else None


class Move(models.Model):
    """Only ever appended, by `games.tables.play`."""

    class By(models.TextChoices):
        PERSON = "person"
        CPU = "cpu"
        TIMER = "timer"  # Normal, for a person whose time ran out
        COVER = "cover"  # Normal, for a person who was away
        GIVEN = "given"  # copied from the replay that a practice game starts in

    # The unique constraint below is the index.
    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveSmallIntegerField()  # from 1
    text = models.CharField(max_length=12)
    by = models.CharField(max_length=8, choices=By)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_move_per_number")
        ]

    def __str__(self) -> str:
        return f"{self.number}. {self.text}"


class Result(models.Model):
    """One person's part in one game: a line of their record, from the deal on."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="results")
    position = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="results"
    )
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    points = models.SmallIntegerField(null=True, blank=True)
    eliminated = models.BooleanField(default=False)
    abandoned = models.BooleanField(default=False)
    stood_in = models.BooleanField(default=False, db_default=False)  # the computer made most moves
    hints = models.PositiveSmallIntegerField(default=0, db_default=0)  # turns with a hint
    last_hint = models.PositiveSmallIntegerField(default=0, db_default=0)  # that move's number
    # What a rating is rebuilt from.
    rated = models.BooleanField(default=False)  # fixed at the deal
    rating_at_deal = models.JSONField(default=list, blank=True)  # mu and sigma
    forfeited = models.BooleanField(default=False)  # given up with the place undecided
    forfeit_order = models.PositiveSmallIntegerField(default=0, db_default=0)  # 1 left first
    excused = models.BooleanField(default=False)  # ended by someone else, so never counted
    counted = models.PositiveIntegerField(null=True, blank=True)  # as the player's nth rated game
    # And what came of it.
    rating = models.IntegerField(null=True, blank=True)
    rating_change = models.SmallIntegerField(null=True, blank=True)
    # Copied from the game, so that a record is filtered and summed without joins.
    preset = models.CharField(max_length=24)  # or "custom"
    level = models.CharField(max_length=16)  # of the CPUs; or "mixed", "rivals" or "people"
    players = models.PositiveSmallIntegerField()
    started_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "position"], name="one_result_per_position"),
            models.UniqueConstraint(
                fields=["player", "counted"],
                condition=models.Q(counted__isnull=False),
                name="counted_in_one_order",
            ),
        ]
        indexes = [
            # Holds every column that the tally reads, in the order it reads them.
            models.Index(
                fields=[
                    "player",
                    "started_at",
                    "id",
                    "preset",
                    "level",
                    "players",
                    "place",
                    "abandoned",
                    "eliminated",
                    "game",
                ],
                name="record_in_order",
            )
        ]

    def __str__(self) -> str:
        return f"Seat {self.position} in game {self.game_id}"
