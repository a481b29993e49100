import pytest
from websockets.sync.client import connect

from tests.tables import soup


@pytest.mark.parametrize(
    ("query", "headers", "heading"),
    [
        ("", {}, "Waiting room"),
        ("", {"Accept-Language": "ja-JP,ja;q=0.9"}, "待合室"),
        ("?language=ja", {}, "待合室"),
        ("?language=ja", {"Accept-Language": "ja", "Cookie": "django_language=en"}, "Waiting room"),
        ("?language=%FF", {"Cookie": "django_language=xx"}, "Waiting room"),
    ],
)
def test_a_sockets_language(server, remote, query, headers, heading):
    key = remote().open_table("Ada").key
    url = f"ws://127.0.0.1:{server.port}/table/{key}/socket/{query}"
    with connect(url, origin=server.url, additional_headers=headers, proxy=None) as socket:
        assert heading in soup(socket.recv(timeout=60)).text
