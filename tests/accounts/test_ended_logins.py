"""A log-in that has ended: its forms, its tables and its sockets."""

import pytest
from django.test import Client
from websockets.exceptions import ConnectionClosed

from accounts.identity import player_for
from games.models import Seat, Table
from tests.accounts.people import PASSWORD, log_in, member
from tests.friends import OPEN
from tests.servers.play import sign_up, sit_down
from tests.tables import solo, soup

START = OPEN | {"level": "normal", "name": "Ada"}


@pytest.mark.django_db
@pytest.mark.parametrize("page", ["/", "/open/", "/daily/"])
def test_a_form_drawn_for_an_account_asks_for_the_log_in_again(client, page):
    hidden = soup(member()[1].get(page)).select("main form input[type=hidden]")
    reply = client.post(page, START | {field["name"]: field.get("value", "") for field in hidden})
    link = soup(reply).select_one("main .primary")
    assert (reply.status_code, link.text, Table.objects.exists()) == (403, "Log in", False)
    assert client.post(link["href"], {"login": "Ada", "password": PASSWORD}).url == page


@pytest.mark.django_db
def test_a_rated_game_never_starts_as_a_guests(client):
    assert "Log in to go on" in client.post("/", START | {"rated": "on"}).text
    assert not Table.objects.exists()


@pytest.mark.django_db
def test_your_own_table_asks_you_to_log_in(client):
    page = f"/table/{solo(player_for(member()[0])).key}/"
    link = soup(client.get(page)).select_one("main .primary")["href"]
    assert client.post(link, {"login": "Ada", "password": PASSWORD}).url == page
    assert "someone else’s table" in member("Bo")[1].get(page).text


@pytest.mark.django_db
def test_a_table_of_friends_offers_the_log_in_while_an_account_is_away(client):
    page = member()[1].post("/open/", START).url
    assert "Is a seat here yours?" in client.get(page).text
    Seat.objects.update(absent_since=None)
    assert "Is a seat here yours?" not in client.get(page).text


@pytest.mark.django_db
def test_a_stale_form_leads_back_to_a_fresh_one():
    member()
    client = Client(enforce_csrf_checks=True)
    token = soup(client.get("/open/")).select_one("[name=csrfmiddlewaretoken]")["value"]
    log_in(client, headers={"X-CSRFToken": token})
    stale = START | {"csrfmiddlewaretoken": token}
    for referer, link in {"http://testserver/open/": None, "http://elsewhere/": "/"}.items():
        reply = client.post("/open/", stale, headers={"Referer": referer})
        assert soup(reply).select_one("main .primary")["href"] == (link or referer)


def frames_until_closed(person):
    frames = []
    try:
        while True:
            frames.append(person.next_frame())
    except ConnectionClosed:
        return frames


@pytest.mark.parametrize("how", ["logout", "password", "deactivation"])
def test_a_socket_ends_with_its_log_in(server, remote, how):
    ada, bo = sit_down(remote, server, server)
    sign_up(ada, f"socket-{how}")
    phone = remote(ada.key)
    phone.send("/accounts/login/", login=f"socket-{how}", password=PASSWORD)
    for person in (phone, ada):
        assert person.connect().shown.select("[data-card]")

    if how == "logout":
        ada.send("/accounts/logout/")
    elif how == "password":
        new = {"password1": "a new long one", "password2": "a new long one"}
        phone.send("/accounts/password/change/", oldpassword=PASSWORD, **new)
    else:
        server.run("""
            from accounts.models import User
            user = User.objects.get(username="socket-deactivation")
            user.is_active = False
            user.save()
        """)
        # That was another process, so the socket hears of it with the table's next change.
        bo.post("react", reaction="hello")
    assert not any("data-card" in frame for frame in frames_until_closed(ada))
    if how == "logout":  # the other device is still logged in
        bo.post("react", reaction="hello")
        assert phone.wait(lambda table: table.select(".reaction")).select("[data-card]")
