import threading
from datetime import timedelta

import pytest
from django.utils import timezone

from games.live import scheduler
from games.models import Chore
from tests.clock import do_what_is_due
from tests.races import at_once
from tests.server import eventually

HOUR = timedelta(hours=1)


@pytest.fixture
def done(monkeypatch):
    monkeypatch.setattr(scheduler, "jobs", {})
    found = []
    scheduler.add("fails", HOUR, lambda: 1 / 0)
    scheduler.add("works", HOUR, lambda: found.append(1))
    return found


@pytest.mark.django_db(transaction=True)
def test_of_several_processes_one_does_a_chore_when_it_is_due(done):
    for times, due_in in enumerate([-HOUR, 9 * HOUR], 1):  # the second, if the clock was set back
        at_once(*[do_what_is_due] * 4)
        do_what_is_due()
        assert len(done) == times
        Chore.objects.update(due_at=timezone.now() + due_in)
    do_what_is_due()
    assert len(done) == 3


@pytest.mark.thorough
def test_a_server_does_its_chores_with_nobody_there(own_server, remote):
    remote(server=own_server.start()).open_table("Mio")
    own_server.stop()
    own_server.sql("UPDATE games_table SET created_at = '2020-01-01'")
    own_server.sql("UPDATE games_seat SET absent_since = '2020-01-01'")
    own_server.sql("DELETE FROM games_chore")
    own_server.start()
    eventually(lambda: not own_server.sql("SELECT id FROM games_table"))


def test_an_item_that_fails_rests_and_touches_no_other(monkeypatch, caplog):
    monkeypatch.setattr(scheduler, "jobs", {})
    tried = []
    scheduler.add_each("divide", timedelta(), lambda: [1, 0, 2], lambda n: [tried.append(n), 1 / n])
    scheduler.add("later", timedelta(), lambda: tried.append("later"))
    for _ in range(2):
        do_what_is_due()
    assert tried == [1, 0, 2, "later", 1, 2, "later"]
    assert len(caplog.records) == 1


def test_a_job_that_hangs_delays_no_other(monkeypatch):
    monkeypatch.setattr(scheduler, "jobs", {})
    ran, never = threading.Event(), threading.Event()
    scheduler.add("hangs", timedelta(), never.wait)
    scheduler.add("runs", timedelta(), lambda: [ran.set(), never.wait()])
    scheduler.start()
    assert ran.wait(60)
