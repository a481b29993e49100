import asyncio
import random
from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from games.live import runner
from games.live.duties import next_duty
from rules_engine import Game, Rules
from tests.positions import as_text, find, put_on_table
from tests.tables import guest, solo

pytestmark = pytest.mark.django_db


def at(client, wanted, seat):
    return put_on_table(solo(guest(client)).key, *as_text(find(Rules(), wanted, seat=seat)))


def pause(table):
    return next_duty(table).due - table.turn_started_at


def test_nobody_presses_pass_for_a_person(client):
    assert next_duty(at(client, lambda view: not view.plays, seat=0)) is None


def test_the_pace_sets_the_pause_unless_overridden_or_skipped(client, settings):
    table = at(client, lambda view: True, seat=1)
    settings.SEVENS_CPU_DELAY = None
    slow, normal, fast = (pause(replace(table, pace=p)) for p in ("slow", "normal", "fast"))
    assert slow > normal > fast > timedelta()
    assert pause(replace(table, skipping=True)) == timedelta()
    settings.SEVENS_CPU_DELAY = 7
    assert pause(table) == timedelta(seconds=7)


@pytest.mark.parametrize("forced", [True, False])
def test_thinking_is_done_within_the_pause(client, monkeypatch, forced):
    """A chosen pass that took longer than a forced one would give the hand away."""
    table, steps = at(client, lambda view: bool(view.plays) != forced, seat=1), []

    async def sleep(seconds):
        steps.append(seconds)

    # Thinking takes 0.3 s on a clock that otherwise stands still.
    monkeypatch.setattr(runner, "time", SimpleNamespace(monotonic=lambda: 0.3 * len(steps)))
    monkeypatch.setattr(timezone, "now", lambda: table.turn_started_at)
    monkeypatch.setattr(runner, "decide", lambda *args: steps.append("think"))
    monkeypatch.setattr(asyncio, "sleep", sleep)
    monkeypatch.setattr(runner, "_write", lambda *args: steps.append("write"))
    asyncio.run(runner._carry_out(table, next_duty(table)))
    assert steps == ["think", pytest.approx(0.7), "write"]


@pytest.mark.parametrize("fault", [lambda *args: 1 / 0, lambda *args: "SK"])
def test_failed_thinking_is_logged_and_a_legal_move_made(monkeypatch, caplog, fault):
    game = Game.deal(Rules(), 4, random.Random(0))
    monkeypatch.setattr(runner, "choose_move", fault)
    assert runner.decide(game.view(game.turn), "normal") in game.legal_moves()
    assert "could not choose a move" in caplog.text


def test_a_clock_set_back_an_hour_does_not_stop_the_cpus(client):
    table = at(client, lambda view: True, seat=1)
    table = replace(table, turn_started_at=timezone.now() + timedelta(hours=1))
    assert next_duty(table).due <= timezone.now() + timedelta(seconds=1)
