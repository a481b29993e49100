"""Two processes on PostgreSQL and Redis, and what happens when any of the four fails."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
import psutil
import psycopg
import pytest

from accounts.limits import UPLOADS
from sevens_site import services
from sevens_site.serving.cache import ForgivingRedisCache
from tests.remote import next_to_move, take_turn, version
from tests.server import Server, eventually
from tests.servers.play import sign_up, sit_down, stored_moves, take_turns


@pytest.fixture(scope="module")
def pair(tmp_path_factory, postgres, redis):
    """Started at the same moment, on an empty database and an empty data folder."""
    folder, database = tmp_path_factory.mktemp("pair"), postgres.new_database()
    servers = [Server(folder, DATABASE_URL=database, REDIS_URL=redis.url) for _ in range(2)]
    try:
        with ThreadPoolExecutor() as pool:
            list(pool.map(Server.start, servers))
        # With this, a test can stop the computer's moves halfway through their transaction.
        servers[0].sql("""
            CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql
                AS 'BEGIN PERFORM pg_advisory_xact_lock_shared(1); RETURN NEW; END';
            CREATE TRIGGER hold BEFORE INSERT ON games_move
                FOR EACH ROW WHEN (NEW."by" <> 'person') EXECUTE FUNCTION hold()
        """)
        yield servers
    finally:
        for server in servers:
            server.stop()


@contextmanager
def computer_held(server):
    with psycopg.connect(server.env["DATABASE_URL"], autocommit=True) as connection:
        connection.execute("SELECT pg_advisory_lock(1)")
        yield


def heard(socket, pattern):
    deadline = time.monotonic() + 60  # heartbeats would keep it waiting for ever
    while not (found := re.search(pattern, socket.recv(30))):
        assert time.monotonic() < deadline, f"never heard {pattern}"
    return found


def writers_waiting(server):
    return server.sql("SELECT COUNT(*) FROM pg_locks WHERE NOT granted")[0][0]


def to_the_turn_before_the_cpu(people):
    while (person := next_to_move(people)) is not people[-1]:
        take_turn(person)
    return person


def health(server):
    reply = httpx.get(f"{server.url}/healthz", timeout=30, trust_env=False)
    down = [name for name, state in reply.json().items() if state != "ok"]
    assert reply.status_code == (503 if down else 200)
    return down


def test_servers_that_start_together_migrate_once_and_share_log_ins(pair, remote):
    assert not pair[0].sql("SELECT 1 FROM django_migrations GROUP BY app, name HAVING COUNT(*) > 1")
    person = remote(server=pair[0])
    sign_up(person, "Ada")
    assert person.switch_to(pair[1]).http.get("/accounts/profile/").status_code == 200


def test_live_pages_the_queue_and_a_tournament_span_both(pair, remote):
    people = [remote(server=pair[n % 2]) for n in range(4)]
    with people[1].open_socket("/live/home/all/socket/") as home:
        home.recv(30)
        people[0].send("/online/")
        heard(home, "1 person is waiting")

    for person in people:
        person.send("/online/")
    assert len({person.http.get("/online/").headers["location"] for person in people}) == 1

    made = people[0].send("/tournaments/new/", rounds=1, timer=20, preset="standard")
    key = made.headers["location"].split("/")[2]
    for person in people:
        person.send(f"/tournament/{key}/", name="Ann", someone_new="")
    with people[1].open_socket(f"/live/tournament/{key}/socket/") as page:
        heard(page, "You are in")
        people[0].send(f"/tournament/{key}/start/")
        heard(page, "data-go-on")
        people[0].send(f"/tournament/{key}/end/")
        heard(page, "has ended")


def test_a_game_needs_no_sticky_sessions(pair, remote):
    people = sit_down(remote, *pair, cpus=2)
    while person := next_to_move(people):
        take_turn(person.switch_to(pair[person.server is pair[0]]))
    assert {by for _, by in stored_moves(pair[0], people[0].key)} == {"person", "cpu"}
    assert not any("ERROR" in server.output() for server in pair)


def test_a_process_hears_only_of_tables_that_it_has_sockets_for(pair, remote, redis):
    people = sit_down(remote, *pair)
    group = f"sevens__group__table.{people[0].key}"
    eventually(lambda: redis.subscribers(group) == 2)
    people[1].socket.close()
    eventually(lambda: redis.subscribers(group) == 1)


def test_a_cpu_turn_that_both_servers_attempt_counts_once(pair, remote):
    people = sit_down(remote, *pair, cpus=1)
    person = to_the_turn_before_the_cpu(people)
    before = len(stored_moves(pair[0], person.key))
    with computer_held(pair[0]):
        take_turn(person)
        eventually(lambda: writers_waiting(pair[0]) == 2)
    take_turns(people, 1)
    made_by = [by for _, by in stored_moves(pair[0], person.key)[before:]]
    assert made_by == ["person", "cpu", "person"]
    assert not any("ERROR" in server.output() for server in pair)


def test_a_timer_that_runs_out_on_both_servers_counts_once(pair, remote):
    people = sit_down(remote, *pair, timer=60)
    key, before = people[0].key, version(next_to_move(people).shown)
    with computer_held(pair[0]):
        pair[0].sql(f"""
            UPDATE games_table SET revision = revision + 1,
            turn_started_at = turn_started_at - INTERVAL '5 minutes' WHERE key = '{key}'
        """)
        eventually(lambda: writers_waiting(pair[0]) == 2)
    people[0].wait(lambda table: version(table) > before)
    take_turns(people, 1)
    assert [by for _, by in stored_moves(pair[0], key)] == ["timer", "person"]


def test_the_servers_share_one_allowance(pair, remote):
    person = remote(server=pair[0])
    codes = [
        person.switch_to(pair[number % 2]).send("/replay/").status_code
        for number in range(UPLOADS.per_visitor + 2)
    ]
    assert codes == [400] * UPLOADS.per_visitor + [429] * 2


def test_play_goes_on_while_redis_is_away_and_after(pair, remote, redis):
    people = sit_down(remote, *pair, cpus=1)
    take_turns(people, 2)
    redis.stop()
    try:
        assert health(pair[0]) == ["channel_layer"]
        mover = next_to_move(people)
        (other,) = set(people) - {mover}
        take_turn(mover)
        other.get("state/")  # which must not leave their server thinking that it has told them
        take_turns(people, 1)
        newcomer = remote(server=pair[1])
        sign_up(newcomer, "Bo")
        newcomer.open_table("Bo").connect()
    finally:
        redis.start()
    for server in pair:
        eventually(lambda server=server: health(server) == [])
    assert pair[0].output().count("Unexpected exception in receive task") <= 2
    eventually(lambda: redis.subscribers(f"sevens__group__table.{people[0].key}") == 2)
    take_turns(people, 4)
    stored_moves(pair[0], people[0].key)


def test_play_goes_on_after_postgresql_restarts(pair, remote, postgres):
    people = sit_down(remote, *pair, cpus=1)
    take_turns(people, 2)
    person = next_to_move(people)
    before = stored_moves(pair[0], person.key)
    postgres.stop()
    try:
        with ThreadPoolExecutor() as pool:
            down = pool.submit(health, pair[0])
            page = pool.submit(person.http.get, f"/table/{person.key}/")
            refused = person.move()
    finally:
        postgres.start()
    assert down.result() == ["database"]
    for reply in (refused, page.result()):
        assert reply.status_code == 503
        assert "can’t save or load games just now" in reply.text
    assert stored_moves(pair[0], person.key) == before
    for server in pair:
        eventually(lambda server=server: health(server) == [])
    take_turns([person.connect() for person in people], 4)
    assert stored_moves(pair[0], person.key)[: len(before)] == before


@contextmanager
def frozen(pid):
    """Stopped, as a paused virtual machine is: its connections stay open, and nothing answers."""
    parent = psutil.Process(pid)
    parent.suspend()
    processes = parent.children()
    try:
        for process in processes:
            process.suspend()
        yield
    finally:
        for process in (*processes, parent):
            process.resume()


def test_a_frozen_postgresql_gets_503_and_not_a_wait_without_end(pair, remote, postgres):
    people = sit_down(remote, *pair, cpus=1)
    person = next_to_move(people)
    with frozen(postgres.pid), ThreadPoolExecutor() as pool:
        checks = [pool.submit(health, pair[0]) for _ in range(3)]
        assert person.move().status_code == 503
        assert all("database" in check.result() for check in checks)
    for server in pair:
        eventually(lambda server=server: health(server) == [])
    take_turns([person.connect() for person in people], 2)
    stored_moves(pair[0], person.key)


def test_the_cache_keeps_its_connection_and_asks_a_frozen_redis_once(redis, monkeypatch, caplog):
    def cache_of_a_new_request():
        return ForgivingRedisCache(redis.url, services.cache(redis.url))

    monkeypatch.setattr(ForgivingRedisCache, "resting_until", 0)
    clients = {cache_of_a_new_request()._cache.get_client().client_id() for _ in range(3)}
    assert len(clients) == 1
    with frozen(redis.process.pid):
        for number in range(5):
            cache_of_a_new_request().set("n", number)
        assert cache_of_a_new_request().get("n") == 4
    assert caplog.text.count("Redis is away") == 1


# Last, since it leaves one server dead.
def test_when_a_server_dies_in_a_cpu_turn_the_other_carries_on(pair, remote):
    survivor, doomed = pair
    people = sit_down(remote, survivor, doomed, cpus=1)
    person = to_the_turn_before_the_cpu(people)
    before = version(person.shown)
    with computer_held(survivor):
        take_turn(person)
        eventually(lambda: writers_waiting(survivor))
        doomed.stop()
    people[0].wait(lambda table: version(table) == before + 2)  # with no request to prompt it
    person.switch_to(survivor).connect()
    take_turns(people, 4)
    stored_moves(survivor, person.key)


def test_two_sites_on_one_redis_have_different_channels():
    urls = "redis://host", "redis://host/1", "redis://host:6379/2", "unix:///redis.sock?db=3"
    assert len({services.channel_layer(url)["CONFIG"]["prefix"] for url in urls}) == len(urls)
