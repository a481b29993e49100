"""The deployment page's commands for backing up, restoring and moving."""

from concurrent.futures import ThreadPoolExecutor

from tests.accounts.test_avatars import encoded, photo
from tests.remote import next_to_move, play_out, take_turn
from tests.server import Server
from tests.servers.manual import follow
from tests.servers.play import sign_up, sit_down, stored_moves, take_turns
from tests.tables import soup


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


def test_sqlite_is_backed_up_in_play_and_restored(own_server, remote, tmp_path):
    person, saved = back_up_in_play("sevens backup /var", own_server.start(), remote, tmp_path)
    file, junk = tmp_path / "data" / "backup.sqlite3", tmp_path / "junk"
    assert "Stop it first" in own_server.manage("restore", file).stderr
    own_server.stop()  # which leaves a write-ahead log that must not reach the restored file
    junk.write_text("not a database " * 100)
    for bad in junk, tmp_path / "missing":
        assert "Cannot restore" in own_server.manage("restore", bad).stderr
    assert own_server.sql("SELECT 1 FROM games_move")
    follow("sevens restore /var", own_server, tmp_path)
    check_restored(own_server.start(), person, saved)

    kept = file.read_bytes()
    assert "already exists" in own_server.manage("backup", file).stderr
    assert file.read_bytes() == kept
    assert file.stat().st_mode & 0o077 == 0


def test_a_folder_without_a_database_is_not_backed_up(tmp_path):
    assert "no database" in Server(tmp_path).manage("backup", tmp_path / "copy").stderr
    assert not (tmp_path / "copy").exists()


def test_postgresql_is_backed_up_in_play_and_restored(own_server, remote, tmp_path, postgres):
    own_server.start(DATABASE_URL=postgres.new_database())
    person, saved = back_up_in_play("pg_dump --format", own_server, remote, tmp_path)
    own_server.stop()
    empty = postgres.new_database()
    follow("pg_restore --no-owner --single", own_server, tmp_path, NEW_DATABASE_URL=empty)
    check_restored(own_server.start(DATABASE_URL=empty), person, saved)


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
    own_server.stop()

    empty = postgres.new_database()
    follow("dumpdata", own_server, tmp_path, NEW_DATABASE_URL=empty)
    moved = Server(tmp_path, DATABASE_URL=empty)
    for (table,) in own_server.sql("SELECT name FROM sqlite_master WHERE type = 'table'"):
        if not table.startswith("sqlite_"):
            count = f"SELECT COUNT(*) FROM {table}"
            assert moved.sql(count) == own_server.sql(count), table

    own_server.start(DATABASE_URL=empty)
    assert ada.http.get("/accounts/profile/").status_code == 200
    assert ada.http.get(avatar).content == picture
    assert ada.http.get(replay["href"] + "record.json").text == record
    assert ada.http.get(upload).status_code == 200
    check_restored(own_server, person, saved)
    sign_up(remote(server=own_server), "Bo")  # new rows get ids after the old ones
    sit_down(remote, own_server, cpus=1)
