"""What the operator is told: by the commands, the log and /healthz."""

import gzip
import json
import logging
import shutil
from types import SimpleNamespace

import pytest
from django.core.cache import cache
from django.db import connection
from django.http import HttpResponse

from games.capacity import limits
from games.models.keys import new_key
from sevens_site.serving import logs
from sevens_site.serving.compression import CompressText
from tests import route_limits
from tests.server import WITHOUT_HARD, Server
from tests.servers.play import sign_up
from tests.servers.test_faults import fail


@pytest.fixture(scope="module")
def lone(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("lone"), WITHOUT_HARD) as server:
        yield server


@pytest.mark.parametrize(
    ("env", "expected"), [({}, "2 60"), ({"SEVENS_FLUSH": "0", "SEVENS_AWAY_SECONDS": "0"}, "1 0")]
)
def test_commits_are_flushed_by_default_and_zero_means_zero(tmp_path, env, expected):
    assert expected == Server(tmp_path, **env).run("""
        from django.conf import settings
        from django.db import connection
        (flush,) = connection.cursor().execute("PRAGMA synchronous").fetchone()
        print(flush, int(settings.SEVENS_AWAY_SECONDS))
    """)


@pytest.mark.parametrize("command", ["tidy", "rebuild_ratings", "dumpdata", "backup copy"])
def test_maintenance_makes_no_database(tmp_path, command):
    done = Server(tmp_path).manage(*command.replace("copy", str(tmp_path / "copy")).split())
    assert done.returncode == 1
    assert f"There is no database in {tmp_path / 'data'}" in done.stderr
    assert not list(tmp_path.rglob("*.sqlite3*"))


@pytest.mark.thorough
def test_a_dump_names_its_database_and_is_utf8_in_any_locale(lone, remote, tmp_path):
    sign_up(remote(server=lone), "アダ")
    legacy = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    done = lone.manage("dumpdata", "accounts.user", "--output", tmp_path / "all.json", **legacy)
    assert f"Using the database {lone.env['SEVENS_DATA_DIR']}" in done.stderr
    assert json.loads((tmp_path / "all.json").read_bytes())[0]["fields"]["username"] == "アダ"


@pytest.mark.thorough
@pytest.mark.parametrize("command", ["--port 0", "runserver 127.0.0.1:0"])
def test_a_second_server_on_one_sqlite_file_exits(lone, command):
    done = lone.manage(*command.split())
    assert done.returncode == 1
    assert "Another Sevens is already using" in done.stderr


@pytest.mark.django_db
def test_pages_are_compressed_and_pictures_are_not(client, rf):
    page = client.get("/rules/", headers={"Accept-Encoding": "gzip"})
    assert page["Content-Encoding"] == "gzip"
    assert len(gzip.decompress(page.content)) > 2 * len(page.content)
    assert b"</html>" in client.get("/rules/").content

    compress = CompressText(lambda request: HttpResponse(bytes(999), content_type="image/webp"))
    assert compress(rf.get("/", headers={"Accept-Encoding": "gzip"})).content == bytes(999)


def test_a_proxy_that_drops_the_host_is_named_once(lone, remote):
    person = remote(server=lone)
    for _ in range(3):
        assert person.http.post("/", headers={"Origin": "http://sevens.test"}).status_code == 403
    assert lone.output().count("A proxy in front must pass on Host") == 1


def test_a_database_that_cannot_be_written_is_down_and_the_log_keeps_keys_secret(lone, remote):
    person = remote(server=lone).open_table("Mio")
    fail(lone, "UPDATE ON games_table")
    assert person.post("add-cpu").status_code == 503
    lone.sql("DROP TRIGGER fail")
    assert "/table/KEY/add-cpu/" in lone.output()
    assert person.key not in lone.output()

    fail(lone, "INSERT ON django_session")
    assert person.http.get("/healthz").json()["database"] == "down"
    lone.sql("DROP TRIGGER fail")
    assert person.http.get("/healthz").status_code == 200


@pytest.mark.django_db
def test_a_full_disk_is_down_even_while_the_log_has_room(client, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=0))
    assert client.get("/healthz").status_code == (503 if connection.vendor == "sqlite" else 200)


@pytest.mark.parametrize(
    "address", ["/clubs/join/%s/", "/clubs/place/%s/", "/tournament/%s/", "/anything/?next=%s"]
)
def test_no_key_reaches_the_log_whatever_its_address(address):
    record = logging.makeLogRecord({"msg": f"Forbidden: {address % new_key()}"})
    assert logs.WithoutKeys().format(record) == f"Forbidden: {address % 'KEY'}"


def test_a_cause_is_logged_once_and_later_with_its_count(monkeypatch):
    once, now = logs.OncePerCause(), [1000.0]
    monkeypatch.setattr(logs, "time", SimpleNamespace(monotonic=lambda: now[0]))

    def shown(text):
        record = logging.makeLogRecord({"msg": text})
        return once.filter(record) and record.getMessage()

    assert [shown(f"Table {n} failed") for n in range(3)] == ["Table 0 failed", False, False]
    assert shown("Redis is away")
    now[0] += logs.QUIET_SECONDS
    assert shown("Table 9 failed") == "Table 9 failed (and 2 more since the last such line)"


@pytest.mark.django_db
@pytest.mark.parametrize("path", ["/replay/key/frames/", "/accounts/data/", "/history/export.csv"])
def test_costly_reads_have_a_limit_which_a_clock_set_back_does_not_prolong(
    client, path, monkeypatch
):
    client.get("/")
    limit = route_limits.READS_BY_URL_NAME[client.get(path).resolver_match.view_name]
    cache.clear()
    codes = [client.get(path).status_code for _ in range(limit.per_visitor + 1)]
    assert codes.index(429) == limit.per_visitor
    earlier = limits.time.time() - 3600
    monkeypatch.setattr(limits.time, "time", lambda: earlier)
    assert client.get(path).status_code != 429
