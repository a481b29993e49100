import pytest
from django.test import Client

from accounts.identity import player_for
from accounts.models import User
from games import tables
from games.models import Game, Result, Score, Table
from games.owners import ownership
from games.replays import finding
from games.tables import actions
from rules_engine import Record
from tests.replays import finished, positions
from tests.tables import finish_game, guest, solo, soup

pytestmark = pytest.mark.django_db

GAME = finished("joker")
POSITIONS = positions(GAME)


def ask(client, move, seat=2, key=None):
    guest(client)
    key = key or finding.store(Record(GAME))
    return client.post(f"/replay/{key}/try/", {"move": move, "seat": seat})


def practising(client, move=20, **where):
    return tables.current(ask(client, move, **where).url.split("/")[2])


@pytest.mark.parametrize("move", [0, 20])
def test_it_starts_at_the_position_and_play_again_returns_there(client, move):
    table = practising(client, move)
    assert table.deal.game == POSITIONS[move]
    assert [seat.level for seat in table.seats] == ["hard", "hard", "", "hard"]
    page = soup(client.get(f"/table/{table.key}/"))
    held = {card["data-card"] for card in page.select("[data-card]")}
    assert held == set(map(str, POSITIONS[move].hands[2]))
    assert client.get(f"/table/{table.key}/back/").url.endswith(f"/?move={move}&seat=2")

    finish_game(table.key)
    actions.next_game(table.key, guest(client).identity)
    assert tables.current(table.key).deal.game == POSITIONS[move]


def test_it_is_private_and_outside_the_record_but_has_a_replay(client):
    table = finish_game(practising(client).key)
    for address in ("", "back/"):
        assert Client().get(f"/table/{table.key}/{address}").status_code == 403
    assert not Result.objects.exists()
    assert not Score.objects.exists()
    assert not soup(client.get("/history/")).select(".entry")
    page = soup(client.get(f"/replay/{table.deal.replay_key}/"))
    assert page.select_one("#seat [selected]").attrs["value"] == "2"


def test_cpus_keep_their_level_and_it_outlives_the_original(client):
    original = finish_game(solo(guest(Client()), level="easy").key)
    table = practising(client, 3, seat=1, key=original.deal.replay_key)
    assert [seat.level for seat in table.seats] == ["hard", "", "easy", "easy"]
    Game.objects.filter(pk=original.deal.id).delete()
    finish_game(table.key)
    actions.next_game(table.key, guest(client).identity)
    assert tables.current(table.key).deal.game.moves == original.deal.game.moves[:3]


def test_there_must_be_something_to_play(client):
    move, out = next(
        (n, t.seat) for n, t in enumerate(GAME.history, 1) if not POSITIONS[n].hands[t.seat]
    )
    assert "no cards left" in client.get(ask(client, move, out).url).text
    assert "The game is over" in soup(client.get(ask(client, len(GAME.moves)).url)).text
    for bad in ({"move": -1}, {"move": 999}, {"move": "x"}, {"move": 1, "seat": 4}):
        assert ask(client, **bad).status_code == 400
    assert not Table.objects.exists()
    assert ask(client, 1, key=solo(guest(client)).deal.replay_key).status_code == 404


def test_it_goes_to_the_account_and_is_deleted_with_it(client):
    key = finish_game(practising(client).key).key
    user = User.objects.create_user("mio")
    account = player_for(user)
    ownership.claim_guest(guest(client), account)
    [seat] = tables.current(key).people
    assert (seat.player_id, seat.name) == (account.pk, user.name)
    user.delete()
    assert not Table.objects.exists()
    assert not Game.objects.exists()
