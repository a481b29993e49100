"""Odd values, sent to every route in every field, get an answer and never a crash."""

import os
import random
import re
from itertools import product

import pytest
from django.core.cache import cache
from django.db import transaction
from django.test import Client

from accounts.identity import player_for
from accounts.models import User
from games.friends import waiting_room
from rules_engine import Rules
from tests.accounts.people import PASSWORD, member
from tests.quick import finish_game
from tests.server import ROOT
from tests.site.test_guards import paths
from tests.tables import solo, soup, to_a_persons_turn

pytestmark = pytest.mark.django_db

ODD = [
    *("", " ", "\0", "a\0b", "-1", "1e999", "nan", "9" * 5000, str(2**63), "²", "٣", "\r\nX: y"),
    *("http://[", "//[", "a/" * 400 + "b", "../..", "%s%(x)s{0}", "\u202e", "𝓜" * 300, "<i>'\""),
    *('{"format": 1, "players": ["\\ud800"]}', "[" * 5000, "JK:", "9999-12-31"),
]
TRIES = int(os.environ.get("SEVENS_TEST_ODD", 2))  # of them, at each route; at most all 24
LONE_SURROGATE = "+2AA-"  # in UTF-7
COOKIES = [
    *("sessionid", "csrftoken", "messages", "django_language"),
    *(f"sevens_{name}" for name in ("guest", "name", "choices", "pace", "sound")),
]
GOOD = {
    **{"players": 4, "level": "easy", "preset": "standard", "timer": 0, "name": "Bo", "seat": 0},
    **{"move": 0, "pace": "fast", "login": "Ada", "username": "Bo", "email": "bo@example.com"},
    **dict.fromkeys(["password", "oldpassword", "password1", "password2"], PASSWORD),
}


def names_read_by_views():
    source = "".join(
        path.read_text()
        for package in ("accounts", "games", "sevens_site")
        for path in (ROOT / package).rglob("*.py")
    )
    return set(re.findall(r'request\.(?:GET|POST)(?:\.get\(|\[)"(\w+)"', source))


@pytest.fixture
def site(settings):
    """Every address, for an account that has a game in each state."""
    settings.EMAIL_HOST = "mail.test"
    user, _ = member()
    player = player_for(user)
    replay_key = finish_game(solo(player).key).deal.replay_key
    room = waiting_room.open_table(player, "Ada", waiting_room.Setup(Rules()))
    playing = to_a_persons_turn(solo(player).key).key
    found = {*paths(room, replay_key), *paths(playing, replay_key)}
    # The admin's pages are Django's own, and only staff get past its log-in.
    return sorted(path for path in found if not path.startswith("/admin/") or "login" in path)


def browser(logged_in):
    client = Client(raise_request_exception=False)
    if logged_in:
        client.force_login(User.objects.get())
    return client


@pytest.mark.parametrize("logged_in", [False, True])
@pytest.mark.thorough
def test_odd_values_in_every_field_of_every_route(site, logged_in):
    rng, crashes = random.Random(11), []
    fields = names_read_by_views() | {"next", "language", *GOOD}
    for path in site:
        page = soup(browser(True).get(path).text if "." not in path else "")
        fields |= {
            control["name"]
            for control in page.select("input[name], select, textarea")
            if control.get("name")
        }
    assert {"tz", "revision", "display_name", "text", "passes"} <= fields

    def attempt(method, path, *content):
        cache.clear()  # of limits
        with transaction.atomic():
            reply = getattr(browser(logged_in), method)(*content)
            transaction.set_rollback(True)
        if reply.status_code >= 500:
            crashes.append((path, repr(reply.exc_info and reply.exc_info[1])[:200]))
        return reply.status_code

    for path, method in product(site, ["get", "post"]):
        for odd in rng.sample(ODD, TRIES):
            # Every field at once, or only a few, so that the rest of a form is accepted.
            whole = dict.fromkeys(sorted(fields), odd)
            few = GOOD | dict.fromkeys(rng.sample(sorted(fields), 8), odd) | {"next": odd}
            data = whole if method == "get" else rng.choice([whole, few])
            if attempt(method, path, path, data) == 405:
                break
    for path in site:
        kind = "multipart/form-data; boundary=B; charset=utf-7"
        form = GOOD | dict.fromkeys(["name", "text", "login", "email", "next"], LONE_SURROGATE)
        body = "".join(
            f'--B\r\nContent-Disposition: form-data; name="{name}"\r\n\r\n{value}\r\n'
            for name, value in (form | {"display_name": LONE_SURROGATE}).items()
        )
        attempt("generic", path, "POST", path, f"{body}--B--\r\n", kind)
    assert crashes == []


@pytest.mark.parametrize("name", COOKIES)
def test_odd_cookies(site, name):
    for value in ('"abcdefgh\\000"', "a" * 32 + "\0", "%00%ED%A0%80", "é" * 40, "9" * 4000, "a=%"):
        for path in ("/", "/open/", "/history/", "/accounts/login/"):
            assert Client().get(path, HTTP_COOKIE=f"{name}={value}").status_code == 200


@pytest.mark.parametrize("page", ["login", "signup", "logout"])
def test_a_next_that_is_no_address_is_ignored(site, page):
    reply = browser(page == "logout").post(f"/accounts/{page}/?next=http://%5B", GOOD)
    assert reply.url == "/"
