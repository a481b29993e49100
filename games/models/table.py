"""Where people sit, and what is happening there now."""

from typing import Self

from django.db import models
from django.utils import timezone

from accounts.models import Player
from accounts.preferences import Pace
from games.models.keys import new_key
from games.models.membership import REMOVED, Membership


class Table(models.Model):
    """Change a table and its seats only through `games.tables`, which keeps copies in step."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        PLAYING = "playing"
        BETWEEN_GAMES = "between_games"
        FINISHED = "finished"
        ABANDONED = "abandoned"

    key = models.CharField(max_length=32, unique=True, default=new_key, editable=False)
    kind = models.CharField(max_length=16)  # see `games.tables.kinds`
    status = models.CharField(max_length=16, choices=Status, default=Status.WAITING)
    # A move must name the version that it answers. The revision also counts changes that
    # spoil nobody's move, such as a friend reconnecting.
    version = models.PositiveIntegerField(default=0)
    revision = models.PositiveIntegerField(default=0)

    rules = models.JSONField()
    rules_name = models.CharField(max_length=200, blank=True, db_default="")  # of house rules
    size = models.PositiveSmallIntegerField()
    length = models.PositiveSmallIntegerField(default=1)  # games in a match
    timer = models.PositiveSmallIntegerField(default=0)  # seconds a turn; 0 is no timer
    listed = models.BooleanField(default=False)
    aliased = models.BooleanField(default=False, db_default=False)  # since it was first listed
    closed = models.BooleanField(default=False, db_default=False)  # by staff, for good
    rated = models.BooleanField(default=False)  # the choice; each Result says what came of it
    rank = models.PositiveSmallIntegerField(null=True, blank=True)  # that is played for here
    daily = models.ForeignKey("DailyDeal", models.PROTECT, null=True, blank=True, related_name="+")
    # Whoever opened a table for friends hosts it whenever they are in its waiting room.
    opener = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    # A given deal: its `hands`, any first `moves`, and any `seed` for the CPUs.
    start = models.JSONField(default=dict, blank=True)
    club = models.ForeignKey("Club", models.SET_NULL, null=True, blank=True, related_name="tables")
    tournament = models.ForeignKey(
        "Tournament", models.PROTECT, null=True, blank=True, related_name="tables"
    )
    frozen = models.BooleanField(default=False, db_default=False)  # nobody moves, and no clock runs
    pace = models.CharField(max_length=8, choices=Pace, default=Pace.NORMAL)

    game = models.ForeignKey("Game", models.SET_NULL, null=True, blank=True, related_name="+")
    skipping = models.BooleanField(default=False)  # the CPUs finish this game without pausing
    turn_started_at = models.DateTimeField(default=timezone.now)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["-created_at"],
                condition=models.Q(listed=True, status="waiting"),
                name="listed_tables",
            ),
            models.Index(
                fields=["turn_started_at"],
                condition=models.Q(rated=True, status="playing"),
                name="rated_games_in_play",
            ),
        ]

    def __str__(self) -> str:
        return f"Table {self.pk}"


class Seats(models.QuerySet["Seat"]):
    def taken(self) -> Self:
        return self.filter(position__isnull=False)

    def waiting(self) -> Self:
        return self.filter(position=None).exclude(status=REMOVED)


class Seat(Membership):
    """A person's seat has a player; a CPU's has a level.

    Someone who was removed, or who waits for the next match, has no position.
    """

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    position = models.PositiveSmallIntegerField(null=True, blank=True)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="seats")
    level = models.CharField(max_length=16, blank=True)
    stands_in = models.BooleanField(default=False, db_default=False)  # a CPU in a person's seat
    # Whose name a CPU bears, so that it goes with their account.
    named_after = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    timing_out = models.BooleanField(default=False, db_default=False)  # at their last turn
    may_hint = models.BooleanField(default=False, db_default=False)  # by leave of the host
    invited = models.BooleanField(default=False, db_default=False)  # to the table's new club
    is_host = models.BooleanField(default=False)
    ready = models.BooleanField(default=False)  # for the next game
    absent_since = models.DateTimeField(null=True, blank=True)
    present_until = models.DateTimeField(null=True, blank=True)  # renewed while connected
    reaction = models.CharField(max_length=16, blank=True)
    reacted_at = models.DateTimeField(null=True, blank=True)

    objects = Seats.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "position"], name="one_seat_per_position"),
            models.UniqueConstraint(fields=["table", "player"], name="one_seat_per_player"),
        ]
        indexes = [
            models.Index(
                fields=["present_until"],
                condition=models.Q(present_until__isnull=False),
                name="present_seats",
            )
        ]

    def __str__(self) -> str:
        return f"Seat {self.position} at table {self.table_id}"


class Announcement(models.Model):
    """Something that happened to a person at a table of friends, which everyone is told."""

    class Kind(models.TextChoices):
        LEFT = "left"
        REMOVED = "removed"
        SAT_OUT = "sat_out"  # did not agree to a rematch
        HOST = "host"
        BACK = "back"  # let back in
        MOVED = "moved"  # to another browser

    table = models.ForeignKey(Table, models.CASCADE, related_name="announcements")
    kind = models.CharField(max_length=16, choices=Kind)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    name = models.CharField(max_length=200, blank=True)
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Announcement {self.pk}"
