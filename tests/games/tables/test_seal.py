import pytest
from django.test import Client

from games import tables
from games.live.presenter import render_table
from games.models import Game
from games.tables import actions
from rules_engine import record
from tests.friends import Friend, gather
from tests.quick import finish_game
from tests.tables import guest, solo, soup, step

pytestmark = pytest.mark.django_db


def seal_on(page):
    return page.select_one("#seal #digest").text


def test_the_seal_shown_at_the_deal_is_the_one_that_the_record_proves(client):
    table = solo(guest(client))
    shown = seal_on(soup(client.get(f"/table/{table.key}/")))
    replay = f"/replay/{table.deal.replay_key}/"
    finish_game(table.key)

    stranger = Client()
    page, text = soup(stranger.get(replay)), stranger.get(replay + "record.json").content
    assert record.read(text).seal == (shown, page.select_one("#salt").text)
    assert seal_on(page) == shown
    uploaded = stranger.post("/replay/", {"text": text.decode()}).url
    assert record.read(stranger.get(uploaded + "record.json").content).seal.digest == shown


def test_everyone_at_a_table_sees_one_seal_and_nobody_the_salt():
    host, friend = gather("Ada", "Ben", start=True)
    table = step(host.key)
    pages = [host.page(), friend.page(), Friend(host.key).page()]
    assert len({seal_on(page) for page in pages}) == 1
    pages.append(soup(render_table(table, None, since=table)))
    salt = Game.objects.get().salt
    assert len(salt) == 32
    assert not any(salt in str(page) for page in pages)


def test_each_game_of_a_match_has_its_own_salt(client):
    me = guest(client)
    first = finish_game(solo(me, length=3).key)
    actions.next_game(first.key, me.identity)
    page = soup(client.get(f"/table/{first.key}/"))
    assert first.deal.seal != seal_on(page) == tables.current(first.key).deal.seal
    assert len(set(Game.objects.values_list("salt", flat=True))) == 2


def test_a_game_dealt_without_a_seal_claims_none(client):
    replay = f"/replay/{finish_game(solo(guest(client)).key).deal.replay_key}/"
    Game.objects.update(salt="")
    assert soup(client.get(replay)).select_one("#seal") is None
    assert record.read(client.get(replay + "record.json").content).seal is None
