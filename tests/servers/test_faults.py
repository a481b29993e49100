"""One process on SQLite: crashes, writes that fail, and a CPU that cannot think."""

import random
import sys
import threading

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from tests.remote import next_to_move, play_out, take_turn, version
from tests.server import Server, eventually
from tests.servers.play import sit_down, stored_moves, take_turns

KILLS = 8
# Loading Hard's kernel would double the cost of each start.
BROKEN_EASY = """
from rules_engine.ai import _PLAYERS
_PLAYERS["easy"] = lambda view, rng: 1 / 0
from sevens_site.command import main
main()
"""


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("faulty"), [sys.executable, "-c", BROKEN_EASY]) as running:
        yield running


def fail(server, statement):
    server.sql(f"CREATE TRIGGER fail BEFORE {statement} BEGIN SELECT RAISE(ABORT, 'no room'); END")


def play_until_the_crash(person, first_version, acknowledged):
    # The fuse is lit by a move, so that a slow machine gets as far as a quick one.
    fuse = threading.Timer(random.uniform(0, 0.15), person.server.stop)
    lit_by = len(acknowledged) + random.randint(1, 3)
    try:
        while next_to_move([person]):
            card = person.shown.select_one("[data-playable]")
            text = card["data-playable"].split()[0] if card else "pass"
            before = version(person.shown)
            assert person.post("move", move=text, version=before).status_code == 200
            acknowledged[before - first_version] = (text, "person")
            if len(acknowledged) == lit_by:
                fuse.start()
            person.wait(lambda table, before=before: version(table) > before)
    except (httpx.TransportError, ConnectionClosed):
        assert len(acknowledged) >= lit_by
    if len(acknowledged) < lit_by:  # the game ended first
        fuse.start()
    fuse.join()


def test_kill_9_loses_nothing(own_server, remote):
    server = own_server.start(SEVENS_CPU_DELAY="0.02")
    person = None
    for _ in range(KILLS):
        if person is None:
            (person,), acknowledged = sit_down(remote, server, cpus=3, timer=60), {}
            first_version = server.sql(f"""
                SELECT version - (SELECT COUNT(*) FROM games_move WHERE game_id = t.game_id)
                FROM games_table t WHERE key = '{person.key}'
            """)[0][0]
            next_to_move([person])
        play_until_the_crash(person, first_version, acknowledged)

        server.start()
        moves = stored_moves(server, person.key)
        assert acknowledged
        assert {number: moves[number] for number in acknowledged} == acknowledged
        # A socket is all that it takes to set the CPUs going again.
        person = next_to_move([person.connect()])
    assert server.sql("PRAGMA integrity_check") == [("ok",)]


def test_a_timer_resumes_after_kill_9(own_server, remote):
    (person,) = sit_down(remote, own_server.start(), cpus=1, timer=60)
    next_to_move([person])
    own_server.stop()
    own_server.sql("UPDATE games_table SET timer = 1")
    own_server.start()
    person.connect()
    eventually(lambda: "timer" in {by for _, by in stored_moves(own_server, person.key)})


def test_a_failed_write_is_explained_and_can_be_tried_again(faulty, remote):
    people = sit_down(remote, faulty, cpus=1)
    take_turns(people, 1)
    person = next_to_move(people)
    before = stored_moves(faulty, person.key)
    fail(faulty, "INSERT ON games_move")
    refused = person.move()
    faulty.sql("DROP TRIGGER fail")
    assert refused.status_code == 503
    assert "can’t save or load games just now" in refused.text
    assert stored_moves(faulty, person.key) == before
    take_turn(person)


def test_a_cpu_whose_write_fails_tries_again(faulty, remote):
    people = sit_down(remote, faulty, cpus=1)
    next_to_move(people)
    fail(faulty, """INSERT ON games_move WHEN NEW."by" = 'cpu'""")
    take_turn(people[0])
    eventually(lambda: "will retry: no room" in faulty.output())
    faulty.sql("DROP TRIGGER fail")
    assert next_to_move(people)


def test_a_last_move_is_stored_with_its_results_or_not_at_all(faulty, remote):
    people = sit_down(remote, faulty, faulty)
    fail(faulty, "UPDATE ON games_match")
    while (reply := (person := next_to_move(people)).move()).status_code == 200:
        person.wait(lambda table, seen=person.shown: version(table) > version(seen))
    faulty.sql("DROP TRIGGER fail")
    assert reply.status_code == 503
    before = stored_moves(faulty, person.key)
    play_out(people)
    assert len(stored_moves(faulty, person.key)) == len(before) + 1


def test_a_cpu_that_raises_is_logged_and_still_moves(faulty, remote):
    people = sit_down(remote, faulty, cpus=5, players=6, level="easy")
    play_out(people)
    stored_moves(faulty, people[0].key)
    assert "The easy CPU could not choose a move" in faulty.output()
    assert "ZeroDivisionError" in faulty.output()
