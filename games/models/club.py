"""A club, its members, and which games count in which of its seasons."""

from django.db import models
from django.utils import timezone

from accounts.models import Player
from games.models.game import Game, Result
from games.models.keys import new_key
from games.models.membership import Membership


class Club(models.Model):
    key = models.CharField(max_length=32, unique=True, default=new_key)  # opens only to members
    invite_key = models.CharField(max_length=32, unique=True, default=new_key)
    # Gives a guest who owns it their place back, once.
    recovery_key = models.CharField(max_length=32, default=new_key)
    name = models.CharField(max_length=200)
    # Its usual table.
    rules = models.JSONField()
    size = models.PositiveSmallIntegerField(default=6)
    length = models.PositiveSmallIntegerField(default=1)
    timer = models.PositiveSmallIntegerField(default=0)
    season = models.PositiveSmallIntegerField(default=1)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class ReplacedLink(models.Model):
    """So that an old invitation can say what became of it."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="replaced_links")
    key = models.CharField(max_length=32, unique=True)

    def __str__(self) -> str:
        return f"Old link of club {self.club_id}"


class Member(Membership):
    club = models.ForeignKey(Club, models.CASCADE, related_name="members")
    player = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="memberships"
    )
    is_owner = models.BooleanField(default=False)
    # A one-time link to this place, for a guest with a new phone.
    claim_key = models.CharField(max_length=32, blank=True, db_index=True)
    claim_until = models.DateTimeField(null=True, blank=True)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "player"], name="one_member_per_player"),
            models.UniqueConstraint(
                fields=["club"], condition=models.Q(is_owner=True), name="one_owner_per_club"
            ),
        ]

    def __str__(self) -> str:
        return f"Member {self.pk}"


class ClubResult(models.Model):
    """Says only whose a result is, and in which season."""

    result = models.OneToOneField(Result, models.CASCADE, related_name="+")
    member = models.ForeignKey(Member, models.CASCADE, related_name="results", db_index=False)
    season = models.PositiveSmallIntegerField()

    class Meta:
        indexes = [models.Index(fields=["member", "season"], name="a_members_season")]

    def __str__(self) -> str:
        return f"Result {self.result_id} in season {self.season}"


class ClubGame(models.Model):
    """A game that counts. Like `Standing`, it can be rebuilt from the `ClubResult`s."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="games", db_index=False)
    season = models.PositiveSmallIntegerField()
    game = models.OneToOneField(Game, models.CASCADE, related_name="+")

    class Meta:
        indexes = [models.Index(fields=["club", "season", "-game"], name="a_seasons_games")]

    def __str__(self) -> str:
        return f"Game {self.game_id} in season {self.season}"


class Standing(models.Model):
    """A member's season, added up as each game ends, so that no page reads all of its games."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="standings", db_index=False)
    season = models.PositiveSmallIntegerField()
    games = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    shares = models.PositiveIntegerField(default=0)  # of members beaten, in 120ths of a game
    rivals = models.JSONField(default=dict)  # by member's id: games together, ahead, behind

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["member", "season"], name="one_standing_a_season")
        ]

    def __str__(self) -> str:
        return f"Member {self.member_id} in season {self.season}"
