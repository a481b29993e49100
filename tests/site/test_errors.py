import pytest
from django.test import Client

from games.home import views
from sevens_site.serving.origin import is_same_origin
from tests.tables import soup


@pytest.mark.django_db
def test_a_missing_page_is_styled(client):
    response = client.get("/nowhere/")
    assert response.status_code == 404
    assert "nothing at this address" in soup(response).select_one("main .felt h1").text
    assert "default-src 'self'" in response["Content-Security-Policy"]


@pytest.mark.django_db
def test_a_crash_is_styled_and_gives_nothing_away(monkeypatch):
    monkeypatch.setattr(views, "render", lambda *args, **kwargs: 1 / 0)
    response = Client(raise_request_exception=False).get("/")
    assert response.status_code == 500
    assert "on our side" in soup(response).select_one("main .felt h1").text
    assert b"ZeroDivisionError" not in response.content


@pytest.mark.parametrize(
    ("origin", "host", "allowed"),
    [
        ("http://localhost:8000", "localhost:8000", True),
        ("http://localhost:8001", "localhost:8000", False),
        ("http://other.example", "localhost:8000", False),
        ("http://other.example", "other.example", False),
        ("null", "localhost", False),
        ("http://[", "localhost", False),
        ("", "localhost", False),
    ],
)
def test_socket_origins(origin, host, allowed):
    assert is_same_origin(origin, host) == allowed
