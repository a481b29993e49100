"""What a release stored is brought up to date. Rows are written with that release's models."""

from itertools import count

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games import tables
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


def test_policies_become_kinds_and_outsiders_get_seats():
    old = Release(FORMAT_3)
    club = old.add("Club", name="Sunday", rules={})
    shut = {"hosted": False, "rematch": False}
    stored = {
        "solo": old.table("", kind="solo", policy={"origin": "solo"}),
        "daily": old.table("", kind="solo", policy={"origin": "daily", "rematch": False}),
        "daily_practice": old.table("", kind="practice", policy={"origin": "daily"}),
        "online": old.table(policy={"origin": "online", "hosted": False, "strangers": True}),
        "tournament": old.table(policy={"origin": "tournament", **shut}),
        "friends": old.table("Mio", policy={"origin": "friends", **shut}),
    }
    pest, late, new_phone = old.player(), old.player(), old.player()
    stored["club"] = meeting = old.table("Mio", "Ann", club=club, barred=[pest.identity])
    meeting.policy = {"origin": "club", "invited": [meeting.seats.get(name="Ann").pk]}
    meeting.save()
    old.add("Announcement", table=meeting, kind="removed", player=pest, name="Pest")
    old.add("Latecomer", table=meeting, player=late, name="Late")

    deal = old.add("WeekDeal", club=club, week="2026-12-28", number=1, rules={}, hands=[])
    stored["weekly"] = week = old.table(
        "Bo", kind="solo", policy={"origin": "week", "of": str(deal.pk)}
    )
    match = old.add("Match", table=week, length=1, first_seat=0)
    game = old.add("Game", match=match, rules={}, hands=[])
    old.add(
        "WeekAttempt", deal=deal, game=game, member=old.add("Member", club=club, player=new_phone)
    )
    upgrade()

    loaded = {name: tables.current(row.key) for name, row in stored.items()}
    assert [table.kind.name for table in loaded.values()] == list(stored)
    assert [name for name, table in loaded.items() if table.closed] == ["friends"]
    assert [(seat.name, seat.invited) for seat in loaded["club"].seats] == [("Mio", 0), ("Ann", 1)]
    assert [each.name for each in loaded["club"].bars + loaded["club"].latecomers] == [
        "Pest",
        "Late",
    ]
    assert loaded["club"].why_closed(pest.identity)
    assert loaded["weekly"].group_key == loaded["club"].group_key == club.key
    assert not loaded["weekly"].why_closed(new_phone.identity)
