from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Player
from games.models import Answer, Game, Move, Seat, Table
from games.tables import many
from tests.accounts.people import logged_in, member
from tests.friends import gather
from tests.tables import finish_game

pytestmark = pytest.mark.django_db


def long_ago():
    return timezone.now() - timedelta(days=2)


def age_everything():
    Table.objects.update(created_at=long_ago())
    Player.objects.update(created_at=long_ago())
    Seat.objects.update(absent_since=long_ago(), present_until=None)


def test_only_rooms_that_have_stood_empty_for_a_day_go():
    expired, visited, occupied = (gather(name)[0] for name in ("Mio", "Ann", "Bo"))
    age_everything()
    Seat.objects.filter(table__key=visited.key).update(absent_since=timezone.now())
    occupied.page()
    Seat.objects.filter(table__key=occupied.key).update(present_until=timezone.now())
    (new,) = gather("Cy")
    call_command("tidy")
    assert {table.key for table in Table.objects.all()} == {visited.key, occupied.key, new.key}
    assert Player.objects.count() == 3
    assert expired.client.get(f"/table/{expired.key}/").status_code == 404


def test_a_played_game_never_goes():
    finished, reopened, left, _ = (gather("Mio", cpus=1, start=True)[0] for _ in range(4))
    finish_game(finished.key)
    finish_game(reopened.key)
    assert reopened.post("reopen").status_code == 200
    left.post("leave")
    age_everything()
    before = [model.objects.count() for model in (Table, Game, Move, Player)]
    call_command("tidy")
    assert [model.objects.count() for model in (Table, Game, Move, Player)] == before


@pytest.mark.django_db(transaction=True)
def test_guests_go_in_short_transactions_but_a_held_name_stays(monkeypatch):
    monkeypatch.setattr(many, "ROWS_AT_ONCE", 10)
    Player.objects.bulk_create(Player(identity=n, name_is_held=not n) for n in range(31))
    age_everything()
    with CaptureQueriesContext(connection) as queries:
        call_command("tidy")
    steps = [each["sql"] for each in queries]
    deletions = [
        n for n, sql in enumerate(steps) if sql.startswith('DELETE FROM "accounts_player"')
    ]
    assert [steps[n + 1] for n in deletions] == ["COMMIT"] * 3
    assert Player.objects.get().name_is_held


def test_the_cpus_answers_are_kept_for_a_month():
    for days in 29, 31:
        Answer.objects.create(line=days)
        Answer.objects.filter(line=days).update(made_at=timezone.now() - timedelta(days=days))
    call_command("tidy")
    assert Answer.objects.get().line == "29"


def test_only_expired_sessions_go():
    member("Ada")
    Session.objects.update(expire_date=long_ago())
    _, client = member("Bob")
    call_command("tidy")
    assert Session.objects.count() == 1
    assert logged_in(client)
