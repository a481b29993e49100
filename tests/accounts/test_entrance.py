"""Signing up, logging in, and passwords."""

import re
import smtplib

import pytest
from django.apps import apps
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from accounts.adapter import AccountAdapter
from accounts.models import User
from sevens_site import environment
from tests.accounts.people import PASSWORD, log_in, logged_in, member, sign_up
from tests.tables import soup

pytestmark = pytest.mark.django_db

NEW = {"password1": "short-red-gate", "password2": "short-red-gate"}
RESET = "/accounts/password/reset/"


@pytest.fixture
def outbox(settings, mailoutbox):
    settings.EMAIL_HOST = "mail.invalid"  # tests keep mail in memory
    return mailoutbox


@pytest.mark.parametrize(
    ("chosen", "typed"),
    [
        ("Ada", "  aDA\u3000"),
        ("Émile", "e\u0301MILE"),
        ("Дмитрий", "дМИТРИЙ"),
        ("Straße", "STRASSE"),
        ("Işık", "IŞIK"),
        ("ΟΔΥΣΣΕΥΣ", "οδυσσευς"),
        ("taro7", "ｔａｒｏ７"),
        ("山田 太郎", "山田\u3000\u3000太郎"),
        ("लक्ष्मी", "लक्ष्मी "),
        ("น้ำผึ้ง", " น้ำผึ้ง"),
    ],
)
def test_every_spelling_of_a_username_is_one_account(client, chosen, typed):
    user, _ = member(chosen)
    assert user.name == chosen
    assert "That username is taken" in sign_up(client, typed).text
    log_in(client, typed)
    assert logged_in(client)


@pytest.mark.parametrize("username", ["", "<b>", "---", "CPU2", "you", "\u200b", "㌀" * 100, "a\0"])
def test_a_bad_username_is_refused(client, username):
    assert soup(sign_up(client, username)).select("#id_username_error")
    assert not User.objects.exists()


def test_an_obvious_password_is_refused(client):
    assert "too common" in sign_up(client, password1="password", password2="password").text


def test_losing_a_race_for_a_username_is_an_ordinary_refusal(transactional_db, monkeypatch):
    member("Ada")
    monkeypatch.setattr(AccountAdapter, "clean_username", lambda self, username: username)
    assert "That username is taken" in sign_up(Client(), "ADA").text


def test_guessing_is_throttled_however_the_name_or_host_is_spelled(client):
    member("Ada")
    for number, spelling in enumerate(["Ada", "ADA", "ａｄａ", "a da", "A\u200bda"]):
        reply = log_in(client, spelling, "wrong", headers={"Host": f"localhost:{number + 1}"})
        assert "don’t match" in reply.text
    assert "Too many failed attempts" in log_in(client).text
    assert not logged_in(client)


@pytest.mark.thorough
def test_a_class_of_forty_at_one_address_gets_in():
    for number in range(40):
        member(f"pupil{number}")
        client = Client()
        for _ in range(2):
            log_in(client, f"pupil{number}", "a slip")
        assert log_in(client, f"pupil{number}").status_code == 302


def test_a_flood_of_sign_ups_gets_our_own_page(client, settings):
    settings.ACCOUNT_RATE_LIMITS = {"signup": "1/m/ip"}
    member("Ada")
    reply = sign_up(client, "Bea")
    assert (reply.status_code, soup(reply).h1.text) == (429, "Too many attempts")


def test_log_in_returns_only_to_this_site(client):
    member()
    assert log_in(client, query_params={"next": "/rules/"}).url == "/rules/"
    assert log_in(Client(), query_params={"next": "https://elsewhere.invalid/"}).url == "/"


def test_a_deactivated_account_cannot_log_in(client):
    member()
    User.objects.update(is_active=False)
    assert "don’t match" in log_in(client).text


def test_changing_the_password_logs_out_other_devices(client):
    _, here = member()
    log_in(client)
    url = "/accounts/password/change/"
    assert "not your current password" in here.post(url, {"oldpassword": "x", **NEW}).text
    assert here.post(url, {"oldpassword": PASSWORD, **NEW}).url == "/accounts/profile/"
    assert (logged_in(here), logged_in(client)) == (True, False)


def test_without_a_mail_server_reset_says_so(client, mailoutbox):
    member(email="ada@example.com")
    assert "no mail server" in client.get(RESET).text
    assert "no mail server" in client.post(RESET, {"email": "ada@example.com"}).text
    assert mailoutbox == []


def test_a_reset_link_works_once(client, outbox):
    member(email="Ada@Example.com")
    assert "Check your e-mail" in client.post(RESET, {"email": "ada@example.com"}, follow=True).text
    [message] = outbox
    link = re.search(r"http://\S+", message.body)[0]
    client.post(client.get(link).url, NEW)
    assert logged_in(client)
    assert User.objects.get().check_password(NEW["password1"])
    assert "already been used" in Client().get(link, follow=True).text


def test_a_former_address_gets_no_link_and_is_not_told(client, outbox):
    _, ada = member(email="old@example.com")
    change = {"email": "New@example.com", "password": "wrong"}
    assert "not your password" in ada.post("/accounts/email/", change).text
    ada.post("/accounts/email/", {**change, "password": PASSWORD})
    replies = [client.post(RESET, {"email": f"{name}@example.com"}) for name in ("old", "new")]
    assert replies[0].url == replies[1].url
    assert [message.to for message in outbox] == [["new@example.com"]]


def test_a_family_can_share_an_address(client, outbox):
    for name in ("Ada", "Bea"):
        member(name, email="home@example.com")
    client.post(RESET, {"email": "home@example.com"})
    assert {re.search(r"account (\w+)", message.body)[1] for message in outbox} == {"Ada", "Bea"}


def test_a_failing_mail_server_is_reported(client, outbox, monkeypatch):
    def fail(*args):
        raise smtplib.SMTPServerDisconnected

    member(email="ada@example.com")
    monkeypatch.setattr("django.core.mail.EmailMessage.send", fail)
    assert "could not be sent" in client.post(RESET, {"email": "ada@example.com"}).text


def test_a_bad_mail_setting_is_named(monkeypatch):
    monkeypatch.setenv("SETTING", "smtp")
    with pytest.raises(ImproperlyConfigured, match="SETTING must be a number"):
        environment.port("SETTING")
    with pytest.raises(ImproperlyConfigured, match="SETTING must be one of tls, none"):
        environment.choice("SETTING", ["tls", "none"])


def test_looking_at_pages_stores_nothing(client):
    def rows():
        return {model: model.objects.count() for model in apps.get_models()}

    before = rows()
    for page in ("", "login/", "signup/", "logout/", "password/reset/", "avatar/x/"):
        assert client.get(f"/accounts/{page}", follow=True).status_code == 200
    assert rows() == before
