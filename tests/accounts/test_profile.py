import pytest
from django.test import Client

from accounts.preferences import Preferences
from tests.accounts.people import log_in, member, save_profile, sign_up
from tests.tables import soup

pytestmark = pytest.mark.django_db

PRIVATE = ["profile/", "profile/picture/", "email/", "data/", "delete/", "password/change/"]


def preferences(client):
    return client.get("/").context["preferences"]


@pytest.mark.parametrize("page", PRIVATE)
def test_a_private_page_shows_only_its_owner(client, page):
    url = f"/accounts/{page}"
    _, ada = member("Lovelace", email="lovelace@example.com")
    _, bea = member("Beatrix")
    own, other = ada.get(url, follow=True), bea.get(url, follow=True)
    assert "Lovelace" in own.text
    assert "no-store" in own["Cache-Control"]
    assert "Beatrix" in other.text
    assert "lovelace" not in other.text.lower()
    for reply in (client.get(url), client.post(url)):
        assert reply.url.startswith("/accounts/login/")


def test_the_display_name_is_shown_as_text_and_can_be_cleared():
    _, ada = member()
    save_profile(ada, display_name=" <i>A</i>  王 ")
    assert soup(ada.get("/")).select_one(".me bdi").text == "<i>A</i> 王"
    assert save_profile(ada, display_name="CPU1").status_code == 400
    assert soup(ada.get("/")).select_one(".me bdi").text == "<i>A</i> 王"
    save_profile(ada, display_name="")
    assert soup(ada.get("/")).select_one(".me bdi").text == "Ada"


def test_preferences_follow_the_account_and_outrank_the_browsers(client):
    _, ada = member()
    save_profile(ada, four_colours="on", pace="slow")
    assert ada.post("/accounts/preferences/", {"sound": "on"}).status_code == 204
    client.cookies["sevens_pace"] = "fast"
    log_in(client)
    assert preferences(client) == Preferences(sound=True, four_colours=True, pace="slow")


def test_a_guests_preferences_come_along_and_leave_with_them(client):
    client.cookies.load({"sevens_sound": "on", "sevens_pace": "fast"})
    client.post("/", {"players": 2, "level": "easy", "preset": "standard"})
    sign_up(client)
    elsewhere = Client()
    log_in(elsewhere)
    assert preferences(elsewhere) == Preferences(sound=True, four_colours=False, pace="fast")
    client.post("/accounts/logout/")
    assert preferences(client) == Preferences(sound=False, four_colours=False, pace="normal")
    assert soup(client.get("/")).select_one("[name=players][checked]")["value"] == "4"


def test_only_known_preferences_are_saved_and_only_for_an_account(client):
    user, ada = member()
    assert ada.post("/accounts/preferences/", {"pace": "warp", "x": "on"}).status_code == 400
    assert client.post("/accounts/preferences/", {"sound": "on"}).status_code == 403
    user.refresh_from_db()
    assert user.preferences == {}


def test_a_guests_preferences_are_set_by_the_server_for_a_year(client):
    cookies = client.post("/accounts/preferences/guest/", {"large_print": "on", "x": "on"}).cookies
    assert cookies["sevens_large_print"]["max-age"] == 365 * 24 * 60 * 60
    assert "sevens_x" not in cookies
    assert soup(client.get("/")).html["data-on"].split() == ["large_print"]
