"""A guest's games become the account's; and what is left when the account goes."""

import json
from contextlib import contextmanager, nullcontext
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts import preferences
from accounts.identity import GUEST_COOKIE, player_for
from accounts.models import Player, User
from games import tables
from games.models import Game, Result, Score, Seat, Table
from games.tables import actions, many, matches
from rules_engine import Rules, record
from tests.accounts.people import PASSWORD, log_in, logged_in, member, save_profile, sign_up
from tests.records import store, varied
from tests.tables import HTMX, finish_game, guest, solo, to_a_persons_turn

# Committed for real, so that tables are remembered between requests as they are in a server.
pytestmark = pytest.mark.django_db(transaction=True)


def with_friends(*players):
    """A game under way, whose seats are named Friend 0, Friend 1…"""
    row = Table.objects.create(kind="friends", rules=Rules().as_dict(), size=len(players))
    with tables.editing(row.key) as table:
        for n, player in enumerate(players):
            row.seats.create(position=n, player=player, name=f"Friend {n}", is_host=n == 0)
        matches.begin(table)
    return row.key


def stranger(name="stranger"):
    return Player.objects.create(identity=f"guest:{name}")


def delete_account(client, password=PASSWORD):
    return client.post("/accounts/delete/", {"password": password})


@pytest.mark.parametrize("enter", [sign_up, log_in])
def test_a_guests_games_become_the_accounts_in_the_middle_of_a_turn(client, enter):
    if enter is log_in:
        member()
    visitor = guest(client)
    finished = finish_game(solo(visitor).key)
    actions.leave(solo(visitor).key, visitor.identity)
    live = to_a_persons_turn(solo(visitor).key)

    enter(client)

    account = Player.objects.get()
    assert account.user.username == "Ada"
    assert [rows.count() for rows in (account.seats, account.scores, account.results)] == [3, 3, 3]
    assert set(account.scores.values_list("name", flat=True)) == {"Ada"}
    assert tables.current(finished.key).seat_of(account.identity).name == "Ada"
    move = {"version": live.version, "move": str(live.deal.game.legal_moves()[0])}
    assert client.post(f"/table/{live.key}/move/", move, headers=HTMX).status_code == 200


def test_neither_the_next_person_nor_the_old_cookie_sees_the_games(client):
    key = solo(guest(client)).key
    copy = Client()
    copy.cookies[GUEST_COOKIE] = client.cookies[GUEST_COOKIE].value
    sign_up(client)
    assert key in client.get("/").text
    client.post("/accounts/logout/")
    for browser in (client, copy):
        assert key not in browser.get("/").text
        assert browser.get(f"/table/{key}/").status_code == 403
    sign_up(client, "Bea")
    assert Result.objects.get().player.user.username == "Ada"


def test_logging_in_takes_no_more_queries_with_more_finished_games():
    member()
    counts = []
    for games in (1, 1, 4):  # the first also makes the account's Player
        client = Client()
        for _ in range(games):
            finish_game(solo(guest(client), players=2).key)
        with CaptureQueriesContext(connection) as queries:
            log_in(client)
        counts.append(len(queries))
    assert counts[1] == counts[2]
    assert Result.objects.filter(player__user__username="Ada").count() == 6


@pytest.mark.parametrize("finished", [False, True])
def test_an_account_that_meets_its_own_guest_keeps_one_seat(client, finished):
    account = player_for(member()[0])
    key = with_friends(guest(client), account, stranger())
    if finished:
        finish_game(key)
    log_in(client)
    for rows in (account.seats, account.scores, account.results):
        assert [row.position for row in rows.all()] == [1]
    assert [seat.identity for seat in tables.current(key).seats if seat.identity] == [
        account.identity,
        "guest:stranger",
    ]


def test_a_new_name_reaches_solo_tables_but_not_friends():
    user, ada = member()
    alone, together = solo(player_for(user)).key, with_friends(player_for(user), stranger())
    save_profile(ada, display_name="Countess")
    assert [tables.current(key).seats[0].name for key in (alone, together)] == [
        "Countess",
        "Friend 0",
    ]


def test_deleting_needs_the_password():
    _, ada = member()
    assert "not your password" in delete_account(ada, "wrong").text
    assert logged_in(ada)


def test_deleting_erases_solo_games_and_leaves_a_nameless_seat_in_others():
    user, ada = member()
    account, friend = player_for(user), stranger()
    finish_game(solo(account).key)
    solo(account)
    over = finish_game(with_friends(account, friend))
    live = with_friends(account, friend)
    friends_own = solo(friend)

    delete_account(ada)

    assert not User.objects.exists()
    assert not logged_in(ada)
    assert set(Table.objects.values_list("key", flat=True)) == {over.key, live, friends_own.key}
    assert Game.objects.count() == friend.results.count() == 3
    assert friend.results.get(game=over.deal.id).place == over.deal.game.places[1]
    for model in (Seat, Score):
        assert set(model.objects.values_list("name", flat=True)) == {"", "Friend 1"}
    for key in (over.key, live):
        seat = tables.current(key).seats[0]
        assert (seat.identity, seat.name, seat.is_person) == (None, "", False)


def test_deleting_reaches_a_seat_that_was_left_earlier():
    user, ada = member()
    key = with_friends(player_for(user), stranger())
    actions.leave(key, player_for(user).identity)
    finish_game(key)
    actions.next_game(key, "guest:stranger")
    delete_account(ada)
    assert list(Score.objects.filter(position=0).values_list("name", flat=True)) == ["", ""]
    assert [seat.name for seat in tables.current(key).seats] == ["", "Friend 1"]


def test_the_download_has_every_game_but_only_finished_deals():
    user, ada = member("王", email="wang@example.com")
    account = player_for(user)
    over = finish_game(solo(account, name="王").key)
    actions.leave(solo(account).key, account.identity)
    live = to_a_persons_turn(solo(account).key)
    solo(stranger())

    reply = ada.get("/accounts/data/")

    data = reply.json()
    assert reply["Content-Disposition"].startswith("attachment")
    assert (data["account"]["username"], data["account"]["email"]) == ("王", "wang@example.com")
    assert user.password not in reply.text
    assert len(data["matches"]) == 3
    assert [(game["status"], "hands" in game) for game in data["games"]] == [
        ("finished", True),
        ("abandoned", False),
        ("playing", False),
    ]
    first = record.read(json.dumps(data["games"][0]))
    assert (first.game.places, first.players[0]) == (over.deal.game.places, "王")
    assert data["games"][2]["moves"] == [str(move) for move in live.deal.game.moves]


@contextmanager
def database_work():
    """SQLite's own count of its steps, in all and for the longest transaction or lone write."""
    work = SimpleNamespace(steps=0, locked=0, longest=0)

    def count():
        work.steps += 1
        work.locked = work.locked + 1 if connection.connection.in_transaction else 0
        work.longest = max(work.longest, work.locked)

    def between(execute, sql, *rest):
        work.locked *= not sql.startswith("BEGIN")
        return execute(sql, *rest)

    connection.connection.set_progress_handler(count, 100)
    try:
        with connection.execute_wrapper(between):
            yield work
    finally:
        connection.connection.set_progress_handler(None, 0)


@pytest.mark.parametrize("action", ["log in", "delete"])
def test_a_large_record_takes_work_in_proportion_and_none_of_it_in_one_piece(action, monkeypatch):
    monkeypatch.setattr(many, "ROWS_AT_ONCE", 50)
    measured = []
    for games in (100, 400):
        user, client = member(f"Ada{games}")
        client = client if action == "delete" else Client()
        player = player_for(user) if action == "delete" else guest(client)
        store(player, varied(games))
        Table.objects.latest("pk").seats.create(position=0, player=player)
        # PostgreSQL has no such count, and no one lock for all tables.
        with database_work() if connection.vendor == "sqlite" else nullcontext() as work:
            delete_account(client) if action == "delete" else log_in(client, user.username)
        assert Result.objects.filter(player__user=user.pk).count() == games * (action == "log in")
        assert not Result.objects.filter(player=None).exists()
        measured.append(work)
    if connection.vendor == "sqlite":
        small, large = measured
        assert large.steps < 5 * small.steps
        assert large.longest < 2 * small.longest + 5


def test_a_deleted_name_goes_from_practice_tables_and_announcements(client):
    user, ada = member()
    key = with_friends(player_for(user), guest(client))
    replay_key = finish_game(key).deal.replay_key
    actions.leave(key, player_for(user).identity)
    practice = client.post(f"/replay/{replay_key}/try/", {"seat": 1, "move": 0}).url
    pages = practice, f"/table/{key}/"
    assert all("Friend 0" in client.get(page).text for page in pages)
    delete_account(ada)
    assert not any("Friend 0" in client.get(page).text for page in pages)


def test_saving_preferences_as_the_account_is_deleted(monkeypatch):
    user, ada = member()
    valid = preferences.valid
    monkeypatch.setattr(preferences, "valid", lambda given: user.delete() and valid(given))
    reply = ada.post("/accounts/preferences/", {"sound": "on"})
    assert reply.status_code == 403
    assert "Your account is deleted" in reply.text
