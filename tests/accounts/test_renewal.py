"""Whoever keeps coming back is remembered, by whichever way they come."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.db.models import QuerySet
from django.utils import timezone

from accounts.cookies import YEAR
from tests.accounts.people import logged_in, member
from tests.tables import HTMX
from tests.together import club_of, visitor

pytestmark = pytest.mark.django_db


def renewed(response):
    cookies = response.cookies.items()
    return {name: each for name, each in cookies if each["max-age"] == YEAR}


def test_any_page_renews_every_cookie_as_it_was():
    club, (mum,) = club_of("Mum")
    mum.post("/", {"players": 4, "level": "easy", "preset": "standard"})
    mum.post("/accounts/preferences/guest/", {"sound": "on"})
    mum.post("/language/", {"language": "ja"})
    before = {name: dict(each, value=each.value) for name, each in renewed(mum).items()}
    assert {"sevens_guest", "sevens_choices", "sevens_sound", "django_language"} <= set(before)
    for path in "/", "/ja/", "/daily/", f"/club/{club.key}/", f"/clubs/join/{club.invite_key}/":
        after = renewed(mum.get(path))
        assert set(after) == set(before), path
        for name, cookie in after.items():
            assert cookie.value == before[name]["value"]
            assert cookie["httponly"] == before[name]["httponly"]


def test_polls_and_downloads_renew_nothing():
    client = visitor()
    assert not renewed(client.get("/daily/", headers=HTMX))
    for path in "/tournaments/call/", "/accounts/guest/data/", "/robots.txt":
        assert not renewed(client.get(path)), path


def test_odd_cookies_are_not_sent_back():
    client = visitor()
    cookies = f"sevens_guest={'a' * 32}; sevens_name={'x' * 4000}; sevens_table=é; sevens_(=1"
    assert set(renewed(client.get("/faq/", headers={"Cookie": cookies}))) == {"sevens_guest"}


def test_a_log_in_lasts_a_year_from_the_last_visit(monkeypatch):
    _user, ada = member()
    assert "sessionid" not in ada.get("/faq/").cookies  # so most pages write nothing
    start = timezone.now()
    for days in 300, 600, 900:
        monkeypatch.setattr(timezone, "now", lambda days=days: start + timedelta(days=days))
        assert "sessionid" in renewed(ada.get("/faq/"))
        assert logged_in(ada)
    monkeypatch.setattr(timezone, "now", lambda: start + timedelta(days=900 + 366))
    assert not logged_in(ada)


def test_a_page_opens_even_if_the_log_in_cannot_be_renewed(monkeypatch):
    def full(*args, **kwargs):
        raise OperationalError("database or disk is full")

    _user, ada = member()
    Session.objects.update(expire_date=timezone.now() + timedelta(days=5))
    monkeypatch.setattr(QuerySet, "update", full)
    assert logged_in(ada)
