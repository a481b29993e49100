"""Backing up, restoring, upgrading and moving, on both databases."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from tests.accounts.test_avatars import encoded, photo
from tests.remote import next_to_move, play_out, take_turn
from tests.server import ROOT, Server, eventually
from tests.servers.manual import follow
from tests.servers.play import sign_up, sit_down, stored_moves, take_turns
from tests.site.test_releases import RELEASES
from tests.tables import soup

# Stands in for Docker: notes what it is asked, and runs a container's command here.
DOCKER = f"""#!/bin/sh
echo "$2" >> "$(dirname "$0")/asked"
[ "$2" = run ] || exit 0
shift 5
exec {Path(sys.executable).parent}/"$@"
"""
FROM_THE_FUTURE = "INSERT INTO django_migrations VALUES (9999, 'games', '9999_x', '2099-01-01')"


@pytest.fixture(params=["sqlite", "postgresql"])
def new_database(request):
    """Gives the settings for an empty one."""
    if request.param == "sqlite":
        return lambda: {"DATABASE_URL": ""}
    postgres = request.getfixturevalue("postgres")
    return lambda: {"DATABASE_URL": postgres.new_database()}


def refusal(server, *command, **env):
    done = server.manage(*command or ("--port", "0"), **env)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr.splitlines()[-1]


def succeed(server, *command, **env):
    done = server.manage(*command, **env)
    assert done.returncode == 0, done.stderr
    return done.stdout


def stored_by(release, folder):
    folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / "sevens.sqlite3")) as database:
        database.executescript((release / "database.sql").read_text(encoding="utf-8"))
    return folder / "sevens.sqlite3"


def contents(file):
    """Every row, as a set of its columns and values."""
    with closing(sqlite3.connect(file)) as database:
        database.row_factory = sqlite3.Row
        tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        return {
            name: {
                frozenset((column, plain(row[column])) for column in row.keys())  # noqa: SIM118
                for row in database.execute(f"SELECT * FROM {name}")
            }
            for (name,) in database.execute(tables).fetchall()
        }


def plain(value):
    """PostgreSQL writes JSON in its own way."""
    if isinstance(value, str) and value.startswith(("[", "{")):
        return json.dumps(json.loads(value), sort_keys=True)
    return value


def restore_with_docker(server, file, folder):
    """Returns the exit code, and what Docker was asked to do."""
    (folder / "docker").write_text(DOCKER)
    (folder / "docker").chmod(0o700)
    (folder / "asked").write_text("")
    done = subprocess.run(
        [ROOT / "deploy" / "restore.sh", file],
        env=server.env | {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"},
        cwd=folder,
        stdin=subprocess.DEVNULL,
    )
    return done.returncode, (folder / "asked").read_text().split()


def stand_still(remote, server):
    """A person whose game waits for them, and its moves."""
    people = sit_down(remote, server, cpus=3)
    take_turns(people, 3)
    person = next_to_move(people)
    return person, stored_moves(server, person.key)


def back_up_in_play(command, server, remote, folder):
    person, saved = stand_still(remote, server)
    with ThreadPoolExecutor() as pool:
        backing_up = pool.submit(follow, command, server, folder)
        while not backing_up.done():
            take_turns(sit_down(remote, server, cpus=3), 8)
    backing_up.result()
    take_turn(person)
    return person, saved


def check_restored(server, person, saved):
    assert stored_moves(server, person.key) == saved
    for (key,) in server.sql("SELECT key FROM games_table WHERE game_id IS NOT NULL"):
        stored_moves(server, key)
    take_turns([person.connect()], 2)


def test_a_back_up_made_in_play_is_restored_twice_and_on_a_new_server(
    own_server, remote, tmp_path, new_database
):
    own_server.start(**new_database())
    person, saved = back_up_in_play("sevens backup\n", own_server, remote, tmp_path)
    (file,) = (tmp_path / "data" / "backups").glob("sevens-*")
    assert file.stat().st_mode & 0o077 == 0
    assert "Stop it first" in refusal(own_server, "restore", file)
    later = stored_moves(own_server, person.key)
    own_server.stop()  # which leaves a write-ahead log that must not reach the restored file

    aside = succeed(own_server, "restore", file).split()[-1]
    assert stored_moves(own_server, person.key) == saved
    succeed(own_server, "restore", aside)
    assert stored_moves(own_server, person.key)[: len(later)] == later != saved

    off_site = shutil.move(file, tmp_path / "off site")
    shutil.rmtree(tmp_path / "data")
    own_server.env |= new_database()
    for _ in range(2):
        assert restore_with_docker(own_server, "off site", tmp_path) == (0, ["stop", "run", "up"])
    check_restored(own_server.start(), person, saved)
    sit_down(remote, own_server, cpus=1)  # new rows get ids after the old ones

    kept = off_site.read_bytes()
    assert "already exists" in refusal(own_server, "backup", off_site)
    assert off_site.read_bytes() == kept


def test_a_restore_that_fails_changes_nothing_and_starts_nothing(tmp_path, new_database):
    server = Server(tmp_path, **new_database())
    good = stored_by(RELEASES[-1], tmp_path / "good")
    succeed(server, "restore", good)
    moves = server.sql("SELECT COUNT(*) FROM games_move")

    def spoiled(by):
        with closing(sqlite3.connect(shutil.copy(good, tmp_path / "bad"))) as database, database:
            database.execute(by)
        return tmp_path / "bad"

    assert "newer version" in refusal(server, "restore", spoiled(FROM_THE_FUTURE))
    if server.env["DATABASE_URL"]:  # this one fails only after the tables were dropped
        assert "Cannot restore" in refusal(server, "restore", spoiled("DELETE FROM games_game"))
    assert "Cannot restore" in refusal(server, "restore", tmp_path / "missing")
    (tmp_path / "junk").write_text("not a database " * 100)
    assert restore_with_docker(server, "junk", tmp_path) == (1, ["stop", "run"])
    assert server.sql("SELECT COUNT(*) FROM games_move") == moves != [(0,)]


def test_an_upgrade_copies_first_and_older_code_refuses_until_that_is_restored(
    tmp_path, new_database
):
    server, folder = Server(tmp_path, **new_database()), tmp_path / "data" / "backups"
    old = stored_by(RELEASES[0], tmp_path / "old")
    succeed(server, "restore", old)
    folder.write_text("in the way")
    assert "Cannot write" in refusal(server)
    folder.unlink()
    succeed(server, "clearsessions")
    (copy,) = folder.iterdir()
    assert contents(copy) == contents(old)

    server.sql(FROM_THE_FUTURE)
    assert "newer version of Sevens" in refusal(server)
    succeed(server, "restore", copy)
    with server:
        assert server.sql("SELECT 1 FROM accounts_user")
    assert list(folder.glob("before-upgrade-*")) == [copy]


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_each_release_goes_to_postgresql_and_back_whole(release, tmp_path, postgres):
    server, url = Server(tmp_path), postgres.new_database()
    stored = contents(stored_by(release, tmp_path / "data"))
    succeed(server, "clearsessions", DATABASE_URL=url)
    assert not (tmp_path / "data" / "sevens.sqlite3").exists()
    (aside,) = (tmp_path / "data").glob("replaced-*/sevens.sqlite3")
    assert contents(aside) == stored

    succeed(server, "restore", aside, DATABASE_URL=url)
    succeed(server, "backup", tmp_path / "copy", DATABASE_URL=url)
    succeed(server, "restore", tmp_path / "copy")
    assert contents(tmp_path / "data" / "sevens.sqlite3") == stored


def test_a_server_that_missed_the_night_backs_up_at_start(own_server, tmp_path):
    folder = tmp_path / "elsewhere"
    env = own_server.env | {"SEVENS_BACKUP_DIR": str(folder), "DATABASE_URL": ""}
    with subprocess.Popen([*own_server.command, "backup", "--nightly"], env=env) as nightly:
        try:
            eventually(lambda: list(folder.glob("sevens-*.sqlite3")))
        finally:
            nightly.kill()


def test_a_plain_server_deletes_old_copies(own_server, tmp_path):
    (old := tmp_path / "data" / "replaced-k3x_9q2a").mkdir()
    os.utime(old, (0, 0))
    own_server.start()
    eventually(lambda: not old.exists())


def test_a_folder_without_a_database_is_not_backed_up(tmp_path):
    assert "no database" in Server(tmp_path).manage("backup", tmp_path / "copy").stderr
    assert not (tmp_path / "copy").exists()


def test_everything_moves_from_sqlite_to_postgresql(own_server, remote, tmp_path, postgres):
    (ada,) = sit_down(remote, own_server.start(), cpus=5, players=6)
    play_out([ada])
    sign_up(ada, "アダ")
    ada.send("/accounts/profile/picture/", files={"avatar": ("me.png", encoded(photo()))})
    avatar = soup(ada.http.get("/accounts/profile/")).select_one("img[src*='/avatar/']")["src"]
    picture = ada.http.get(avatar).content
    replay = soup(ada.http.get("/history/")).select_one("main a[href*='/replay/'][href$='/']")
    record = ada.http.get(replay["href"] + "record.json").text
    upload = ada.send("/replay/", text=record).headers["location"]
    person = next_to_move(sit_down(remote, own_server, cpus=3))
    saved = stored_moves(own_server, person.key)
    empty = postgres.new_database()
    assert "Stop it first" in refusal(own_server, DATABASE_URL=empty)
    own_server.stop()
    own_server.start(DATABASE_URL=empty)
    assert ada.http.get("/accounts/profile/").status_code == 200
    assert ada.http.get(avatar).content == picture
    assert ada.http.get(replay["href"] + "record.json").text == record
    assert ada.http.get(upload).status_code == 200
    check_restored(own_server, person, saved)
    sign_up(remote(server=own_server), "Bo")  # new rows get ids after the old ones
    sit_down(remote, own_server, cpus=1)

    own_server.stop()
    assert "The database is empty, but" in refusal(own_server, DATABASE_URL="")


def test_nothing_is_loaded_or_moved_into_a_database_with_data(tmp_path, postgres):
    server, dump = Server(tmp_path), tmp_path / "all.jsonl"
    file = stored_by(RELEASES[-1], tmp_path / "data")
    leave_out = "--exclude", "contenttypes", "--exclude", "auth.permission"
    succeed(server, "dumpdata", "--natural-foreign", *leave_out, "--format=jsonl", "-o", dump)
    server.env["DATABASE_URL"] = postgres.new_database()
    succeed(server, "loaddata", dump)
    assert "already has data" in refusal(server, "loaddata", dump)

    server.sql("UPDATE accounts_user SET username = 'x' || username")
    assert f"sevens restore {file}" in refusal(server)
    assert file.exists()
    server.sql("UPDATE accounts_user SET username = substr(username, 2)")
    succeed(server, "clearsessions")  # now the file is only what a move left behind
    assert not file.exists()


def test_a_restored_postgresql_has_the_keys_and_indexes_of_a_migrated_one(tmp_path, postgres):
    def schema():
        indexes = "SELECT tablename, regexp_replace(indexdef, 'INDEX \\S+', '') FROM pg_indexes"
        keys = "SELECT conrelid::regclass::text, pg_get_constraintdef(oid) FROM pg_constraint"
        columns = (
            "SELECT table_name, concat(column_name, data_type, is_nullable, is_identity,"
            " character_maximum_length) FROM information_schema.columns"
        )
        return set(server.sql(f"{indexes} UNION {keys} UNION {columns}"))

    server = Server(tmp_path, DATABASE_URL=postgres.new_database())
    succeed(server, "migrate")
    migrated = schema()
    succeed(server, "backup", tmp_path / "copy")
    succeed(server, "restore", tmp_path / "copy")
    assert schema() == migrated
