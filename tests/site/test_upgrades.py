"""What a release stored is brought up to date. Rows are written with that release's models."""

from itertools import count

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.models import Announcement, Club, Score, Seat, Table
from games.words import aliases
from rules_engine import Rules

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.thorough]
FORMAT_3 = "0017_weeks_and_club_nights"


class Release:
    """An empty database as of a migration."""

    def __init__(self, migration):
        executor = MigrationExecutor(connection)
        others = [node for node in executor.loader.graph.leaf_nodes() if node[0] != "games"]
        executor.migrate([("games", migration)])
        self.apps = executor.loader.project_state([("games", migration), *others]).apps
        self.numbers = count()

    def add(self, model, **columns):
        return self.apps.get_model("games", model).objects.create(**columns)

    def player(self):
        players = self.apps.get_model("accounts", "Player").objects
        return players.create(identity=f"guest:{next(self.numbers)}")

    def table(self, *names, **columns):
        usual = {"kind": "friends", "rules": Rules().as_dict(), "size": 4}
        table = self.add("Table", **usual | columns)
        for position, name in enumerate(names):
            self.add("Seat", table=table, position=position, name=name, player=self.player())
        return table


def upgrade():
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())


@pytest.fixture(autouse=True)
def back_to_today():
    yield
    upgrade()


def test_what_format_3_got_wrong_is_mended():
    old = Release(FORMAT_3)
    rules = Rules(scoring="pips", finish="first_out").as_dict()
    for length in 1, 3:
        match = old.add("Match", table=old.table(), length=length, first_seat=0, status="finished")
        old.add("Game", match=match, rules=rules, hands=[], places=[4, 1, 3, 2], status="finished")
        for position, place in enumerate([3, 1, 4, 2]):
            old.add("Score", match=match, position=position, place=place)

    pig, friends = f"{aliases.MARK}Bold Pig", {"origin": "friends", "strangers": False}
    listed = old.table("Mio", "Ann", pig, listed=True, policy=friends, rules_name="Mio’s")
    for kind in "left", "removed":
        old.add("Announcement", table=listed, kind=kind, player=old.player(), name="Bo")
    private = old.table("Mio", "Ann", policy=friends)
    for name in "Sunday", "Monday":
        old.add("Club", name=name, rules=rules)
    upgrade()

    places = Score.objects.order_by("pk").values_list("place", flat=True)
    assert list(places) == [4, 1, 3, 2, 3, 1, 4, 2]
    *renamed, kept = Seat.objects.filter(table=listed.pk).order_by("position")
    assert all(aliases.face_of(seat.name) in aliases.FACES for seat in renamed)
    assert len({seat.name for seat in renamed}) == 2
    assert kept.name == pig
    assert aliases.is_alias(Announcement.objects.get().name)
    assert Table.objects.get(pk=listed.pk).rules_name == ""
    assert {seat.name for seat in Seat.objects.filter(table=private.pk)} == {"Mio", "Ann"}
    assert len({club.recovery_key for club in Club.objects.all()}) == 2
