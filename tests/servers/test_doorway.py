"""What a real server refuses at the door: large bodies, and connections that it has no room for."""

import signal
import socket
import sys
import time

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from accounts.lanes import MOST_BYTES
from tests.server import COMMAND, WITHOUT_HARD, Server, eventually

MB = 2**20
FORM = {"Content-Type": "application/x-www-form-urlencoded"}
TWISTED_MUST_NOT_PARSE = f"""
from twisted.web import http
parse = http.parse_qs
http.parse_qs = lambda text, *rest: parse(text, *rest) if len(text) < 1000 else 1 / 0
http._getMultiPartArgs = None
{WITHOUT_HARD[2]}
"""


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("door"), [*COMMAND[:2], TWISTED_MUST_NOT_PARSE]) as server:
        yield server


def reply_to_the_start_of(server, path, header, body=b""):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\n{header}\r\n\r\n"
        connection.sendall(head.encode() + body)
        return connection.recv(12).decode()


@pytest.mark.parametrize(
    ("path", "size"),
    [
        *((path, MOST_BYTES + 1) for path in ("/", "/nowhere", "/healthz", "/static/css/site.css")),
        ("/replay/?x=/accounts/profile/", MB + 1),
        ("/accounts/profile/", 500 * MB),
    ],
)
def test_a_body_over_its_routes_limit_is_refused_before_it_is_sent(strict, path, size):
    headers = f"Content-Length: {size}\r\nExpect: 100-continue"
    assert reply_to_the_start_of(strict, path, headers) == "HTTP/1.1 413"


@pytest.mark.parametrize(("chunk", "count"), [(1000, 70), (1, 1100)])
def test_a_body_of_no_stated_length_is_refused_as_it_arrives(strict, chunk, count):
    body = b"%x\r\n%s\r\n" % (chunk, b"a" * chunk) * count
    assert reply_to_the_start_of(strict, "/", "Transfer-Encoding: chunked", body) == "HTTP/1.1 413"


def test_a_client_that_sends_it_all_first_reads_why_in_its_own_language(strict, remote):
    client = remote(server=strict).http
    reply = client.post("/", content=b"a&" * 12 * MB, headers=FORM | {"Accept-Language": "ja"})
    assert (reply.status_code, "25 MB" in reply.text, 'lang="ja"' in reply.text) == (
        413,
        True,
        True,
    )
    assert client.get("/").status_code == 200


def test_bodies_within_the_limit_are_parsed_only_by_django(strict, remote):
    person = remote(server=strict)
    assert "can’t be replayed" in person.send("/replay/", text="x" * 200_000).text
    assert "can’t be replayed" in person.send("/replay/", files={"file": b"x" * 200_000}).text
    flood = person.http.post("/accounts/profile/", content=b"a&" * 12 * MB, headers=FORM)
    assert flood.status_code == 400


def test_static_files_are_compressed_without_a_proxy(strict, remote):
    client = remote(server=strict).http
    for path in ("css/site.css", "js/live/table.js", "django_htmx/htmx-2.min.js"):
        packed = client.get(f"/static/{path}")
        plain = client.get(f"/static/{path}", headers={"Accept-Encoding": "identity"})
        assert packed.headers["Content-Encoding"] == "gzip"
        assert packed.content == plain.content
        assert packed.num_bytes_downloaded < plain.num_bytes_downloaded / 2


def limited(folder, option):
    return Server(folder, ["sh", "-c", f'ulimit {option}; exec "$@"', "sh", *WITHOUT_HARD])


@pytest.mark.skipif(sys.platform == "win32", reason="no ulimit")
def test_a_low_limit_on_open_files_is_raised(tmp_path):
    with limited(tmp_path, "-Sn 256") as server:
        held = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(400)]
        assert httpx.get(server.url, trust_env=False).status_code == 200
        for connection in held:
            connection.close()


@pytest.mark.skipif(sys.platform == "win32", reason="no ulimit")
def test_at_a_limit_that_cannot_be_raised_it_sheds_load_and_lives(tmp_path, remote):
    with limited(tmp_path, "-n 256") as server:
        key, sockets = remote(server=server).open_table("Mio").key, 0
        try:
            while sockets < 256:
                remote(key, server).connect()
                sockets += 1
        except InvalidStatus as refusal:
            status = refusal.response.status_code
        assert (status, sockets >= 50) == (503, True)
        assert remote(key, server).get("state/")  # a page without a socket polls

        held = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(300)]
        for connection in held:
            connection.close()
        eventually(lambda: is_well(server))
        assert server.output().count("Refusing visitors") == 1
        assert "Too many open files" not in server.output()


def is_well(server):
    try:
        return httpx.get(f"{server.url}/healthz", trust_env=False).status_code == 200
    except httpx.TransportError:
        return False


def test_a_stall_marks_nobody_away(own_server, remote):
    server = own_server.start()
    person = remote(server=server).open_table("Mio").connect()
    eventually(lambda: server.sql("SELECT 1 FROM games_seat WHERE present_until IS NOT NULL"))
    server.process.send_signal(signal.SIGSTOP)
    person.close()
    time.sleep(7)
    server.process.send_signal(signal.SIGCONT)
    time.sleep(3)
    assert server.sql("SELECT absent_since FROM games_seat") == [(None,)]


def test_polls_beyond_the_room_are_turned_away_at_once_and_pages_are_not(own_server):
    none = "from sevens_site import preflight; preflight.load_settings()"
    none += "; from sevens_site.serving import doorway; doorway.MOST_POLLS = 0"
    own_server.command = [*own_server.command[:2], f"{none}; {own_server.command[2]}"]
    refused = httpx.get(f"{own_server.start().url}/live/home/all/")
    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
    assert httpx.get(own_server.url).status_code == 200
