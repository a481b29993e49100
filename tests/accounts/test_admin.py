import pytest
from django.contrib import admin
from django.urls import reverse

from accounts import avatars
from accounts.identity import player_for
from accounts.models import Avatar, User
from games.models import Game, Match, Move, Table, Upload
from tests.accounts.people import PASSWORD, log_in, logged_in, member
from tests.tables import finish_game, guest, solo, soup, step

pytestmark = pytest.mark.django_db


def test_the_admin_is_for_staff_and_uses_the_throttled_log_in(client):
    User.objects.create_superuser("Root", password=PASSWORD)
    reply = client.post("/admin/login/", {"username": "Root", "password": PASSWORD})
    assert reply.url.startswith("/accounts/login/")
    assert not logged_in(client)
    assert member()[1].get("/admin/", follow=True).status_code == 403
    log_in(client, "root")
    assert client.get("/admin/").status_code == 200


def test_every_page_opens_and_games_cannot_be_changed(admin_client, client):
    finish_game(solo(guest(client)).key)
    Upload.objects.create(record={})
    for model in (User, Table, Match, Game, Move, Upload):
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        assert admin.site.is_registered(model)
        assert admin_client.get(reverse(f"{name}_changelist"), {"q": "x"}).status_code == 200
        change, delete = (
            reverse(f"{name}_{page}", args=[model.objects.first().pk])
            for page in ("change", "delete")
        )
        assert admin_client.get(change).status_code == 200
        if model not in (User, Upload):
            assert {admin_client.post(url).status_code for url in (change, delete)} == {403}


def test_a_deal_is_hidden_until_the_game_is_finished(admin_client, client):
    table = solo(guest(client))
    url = f"/admin/games/game/{table.deal.id}/change/"
    hand = Game.objects.get().hands[1]
    assert not set(hand) & set(soup(admin_client.get(url)).get_text(" ").split())
    assert admin_client.get("/admin/games/game/?hands__icontains=S7").status_code == 400
    assert admin_client.get("/admin/games/game/?status__exact=playing").status_code == 200
    finish_game(table.key)
    assert " ".join(hand) in admin_client.get(url).text


def test_the_operator_cannot_add_a_namesake(admin_client):
    member("Émile")
    form = {"username": "émile", "password1": PASSWORD, "password2": PASSWORD}
    assert "That username is taken" in admin_client.post("/admin/accounts/user/add/", form).text


@pytest.mark.django_db(transaction=True)
def test_the_operator_can_remove_a_picture_or_a_whole_account(admin_client):
    user, _ = member()
    solo(player_for(user))
    avatars.replace(user, b"picture")
    action = {"action": "remove_picture", "_selected_action": user.pk}
    admin_client.post("/admin/accounts/user/", action)
    assert not Avatar.objects.exists()
    admin_client.post(f"/admin/accounts/user/{user.pk}/delete/", {"post": "yes"})
    assert not User.objects.filter(pk=user.pk).exists()
    assert not Table.objects.exists()


def test_only_staff_see_the_status_page(admin_client):
    user, ada = member()
    step(solo(player_for(user)).key)
    assert ada.get("/admin/status/").status_code in (302, 403)
    rows = soup(admin_client.get("/admin/status/")).select("#figures tr")
    assert {row.th.text: row.td.text for row in rows} == {
        "Tables with a move in the last minute": "1",
        "Waiting rooms with someone in them": "0",
        "Sockets open in this process": "0",
        "Moves in the last minute": "1",
        "Reviews queued": "0",
        "Last good back-up": "None yet",
    }
