import pytest
from django.core.cache import cache
from django.test import Client
from django.urls import get_resolver, resolve

from accounts.limits import CHANGES, UPLOADS
from games.capacity import limits
from games.models import Table
from tests import route_limits
from tests.accounts.people import log_in, sign_up
from tests.friends import OPEN
from tests.tables import HTMX

pytestmark = pytest.mark.django_db

SOLO = {"players": 4, "level": "easy", "preset": "standard"}
CLASS = 40


@pytest.mark.parametrize(
    ("path", "limit"),
    [
        ("/", limits.TABLES),
        ("/open/", limits.TABLES),
        ("/replay/key/try/", limits.TABLES),
        ("/online/leave/", limits.TABLES),
        ("/replay/", UPLOADS),
        ("/accounts/profile/picture/", UPLOADS),
        ("/replay/key/review/", limits.REVIEWS),
        ("/table/key/react/", CHANGES),
    ],
)
def test_one_too_many_is_told_when_to_retry(client, path, limit, django_assert_num_queries):
    client.get("/")
    assert all(client.post(path).status_code != 429 for _ in range(limit.per_visitor))
    with django_assert_num_queries(0):
        refused = client.post(path, SOLO, headers=HTMX)
    assert refused.status_code == 429
    assert 1 <= int(refused["Retry-After"]) <= limits.WINDOW_SECONDS
    assert f"Try again in {refused['Retry-After']} s" in refused.text
    assert client.get(path).status_code != 429
    assert Client().post(path).status_code != 429


def test_every_route_limits_its_writes_but_the_move():
    names = {name for name in get_resolver().reverse_dict if isinstance(name, str)}
    assert names - route_limits.BY_URL_NAME.keys() == {"table-move"}


def test_the_allowance_returns_when_it_said(client, monkeypatch):
    client.get("/")
    for _ in range(limits.TABLES.per_visitor + 1):
        reply = client.post("/")
    later = limits.time.time() + int(reply["Retry-After"]) + 1
    monkeypatch.setattr(limits.time, "time", lambda: later)
    assert client.post("/", SOLO).status_code == 302


def test_dropping_cookies_meets_the_limit_on_the_address(client, monkeypatch, settings):
    monkeypatch.setattr(resolve("/").func, "writes", limits.Limit("tables", 2, 3))
    for factor in (1, 2):
        settings.SEVENS_LIMIT_FACTOR = factor
        cache.clear()
        codes = [Client().post("/", SOLO).status_code for _ in range(3 * factor + 1)]
        assert codes == [302] * 3 * factor + [429]
    assert Table.objects.count() == 9
    assert client.post("/", SOLO, REMOTE_ADDR="192.0.2.1").status_code == 302


def test_too_many_sign_ups_are_told_when_to_retry(client, settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"signup": "2/m/ip"}
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 1
    replies = [
        client.post("/accounts/signup/", headers={"X-Forwarded-For": f"192.0.2.{host}"})
        for host in (1, 1, 1, 2)
    ]
    assert [reply.status_code == 429 for reply in replies] == [False, False, True, False]
    assert replies[2]["Retry-After"] == "60"


@pytest.mark.thorough
def test_a_classroom_behind_one_address_is_never_refused():
    sockets = []
    for number in range(CLASS):
        pupil = Client()
        replies = [log_in(pupil, f"pupil{number}"), sign_up(pupil, "?")]
        assert sign_up(pupil, f"pupil{number}").status_code == 302
        for _ in range(2):
            replies += [pupil.post("/"), pupil.post("/open/", OPEN | {"name": "Mio"})]
            replies += [pupil.post("/replay/"), pupil.post("/replay/key/review/")]
            scope = {"headers": [], "client": ("127.0.0.1", 1)}
            sockets.append(limits.open_socket(scope, f"user:{number}"))
        assert 429 not in {reply.status_code for reply in replies}
    assert None not in sockets
    for counted in sockets:
        limits.close_socket(counted)


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "address"),
    [
        (0, "192.0.2.1", "198.51.100.9", "192.0.2.1"),
        (1, "127.0.0.1", "198.51.100.9, 192.0.2.1", "192.0.2.1"),
        (2, "127.0.0.1", "198.51.100.9, 192.0.2.1, 10.0.0.1", "192.0.2.1"),
        (1, "127.0.0.1", "", "127.0.0.1"),
        (1, "127.0.0.1", "unknown", "127.0.0.1"),
        (0, "::ffff:192.0.2.1", "", "192.0.2.1"),
        (0, "2001:db8::1:2", "", "2001:db8::/64"),
    ],
)
def test_the_clients_address(settings, proxies, peer, forwarded, address):
    settings.SEVENS_PROXIES = proxies
    assert limits.client_address(peer, forwarded) == address
