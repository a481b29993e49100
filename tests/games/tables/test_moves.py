import threading

import pytest
from django.db import connection
from django.test import Client

from games import tables
from games.live import broadcast
from games.models import Move, Result
from games.tables import play
from games.tables.refusals import NotPossible
from rules_engine import PASS, Rules
from tests.positions import as_text, find, put_on_table
from tests.tables import HTMX, STANDARD, finish_game, guest, solo, soup, step

pytestmark = pytest.mark.django_db


def at(client, rules=STANDARD, wanted=lambda view: view.plays, seat=0):
    return put_on_table(solo(guest(client), rules).key, *as_text(find(rules, wanted, seat=seat)))


def post(client, table, move, **data):
    data = {"move": move, "version": table.version} | data
    return client.post(f"/table/{table.key}/move/", data, headers=HTMX)


def assert_refused(client, table, move, status, message, **data):
    before = tables.current(table.key)
    response = post(client, table, move, **data)
    assert response.status_code == status
    assert message in soup(response).select_one("#notice").text
    assert tables.current(table.key) == before
    return soup(response)


def test_a_move_is_stored_before_the_reply_shows_it(client):
    table = at(client)
    card = str(table.deal.game.legal_moves()[0])
    page = soup(post(client, table, card))
    assert Move.objects.last().text == card
    assert page.select_one(f'[data-spot="{card}"][data-filled].last')
    assert page.select_one("#table")["data-version"] == str(table.version + 1)


@pytest.mark.parametrize("text", ["", "S77", "JK", "JK:", "JK:S8+", "♠6", "\0", "S6" * 5000])
def test_a_malformed_move(client, text):
    assert_refused(client, at(client), text, 400, "not a move")


@pytest.mark.parametrize("version", ["", "one", "1.0", "9" * 5000])
def test_a_malformed_version(client, version):
    assert_refused(client, at(client), "pass", 400, "version", version=version)


def test_illegal_moves_say_why(client):
    table = at(client)
    game = table.deal.game
    waiting = min(game.hands[0] - game.layout.open)
    assert_refused(client, table, str(waiting), 409, f"{waiting.label} can’t go down yet")
    assert_refused(client, table, str(min(game.hands[1])), 409, "not in your hand")
    assert_refused(client, table, "JK:H8", 409, "don’t have the joker")


def test_out_of_turn(client):
    assert_refused(client, at(client, seat=1), "pass", 409, "not your turn")


def test_a_second_click_counts_once_and_gets_the_current_table(client):
    table = at(client)
    post(client, table, "pass")
    page = assert_refused(client, table, "pass", 409, "already moved on")
    assert page.select_one("#table")["data-version"] == str(table.version + 1)


def test_a_move_after_the_end(client):
    assert_refused(client, finish_game(at(client).key), "pass", 409, "No game")


@pytest.mark.parametrize(
    ("rules", "bar", "why"),
    [
        (Rules.preset("western"), "OPENING", "opens the game"),
        (Rules.preset("western"), "NO_HOLDING_BACK", "play if you can"),
        (Rules(passes=1), "LAST_PASS", "would eliminate you"),
        (Rules(passes=None), "STAND_OFF", "everyone has"),
    ],
)
def test_pass_says_why_it_is_not_allowed(client, rules, bar, why):
    table = at(client, rules, lambda view: view.pass_bar and view.pass_bar.name == bar)
    page = assert_refused(client, table, "pass", 409, why)
    assert page.select_one("#pass")["aria-disabled"] == "true"
    prompt = "Play a raised card." if bar == "NO_HOLDING_BACK" else why
    assert prompt in page.select_one("#prompt").text


@pytest.mark.parametrize("path", ["", "state/", "move/", "next/", "skip/", "pace/", "leave/"])
def test_someone_elses_table(client, path):
    table = at(client)
    stranger = Client()
    send = stranger.get if path in ("", "state/") else stranger.post
    data = {"move": "pass", "version": table.version, "pace": "fast"}
    response = send(f"/table/{table.key}/{path}", data)
    assert response.status_code == 403
    assert "someone else’s table" in soup(response).select_one("main").text
    assert tables.current(table.key) == table
    assert send(f"/table/nosuchtable/{path}", data).status_code == 404


def test_a_move_needs_the_csrf_token():
    client = Client(enforce_csrf_checks=True)
    assert_refused(client, at(client), "pass", 403, "Nothing was changed")


def test_polling_sends_the_table_only_when_it_has_changed(client):
    table = at(client)
    url = f"/table/{table.key}/state/?revision={table.revision}"
    assert client.get(url).status_code == 204
    step(table.key)
    assert soup(client.get(url)).select_one("#table")["data-status"] == "their-turn"


def test_changing_the_pace_spoils_no_move(client):
    table = at(client)
    client.post(f"/table/{table.key}/pace/", {"pace": "fast"})
    assert tables.current(table.key).pace == "fast"
    assert post(client, table, "pass").status_code == 200


def test_skipping_waits_until_you_are_out(client):
    table = at(client)
    assert client.post(f"/table/{table.key}/skip/", headers=HTMX).status_code == 409
    at_the_end = at(client, Rules(passes=1), lambda view: view.seats[0].eliminated, seat=1)
    client.post(f"/table/{at_the_end.key}/skip/")
    assert tables.current(at_the_end.key).skipping


def test_a_stale_cpu_answer_is_dropped(client):
    table = at(client, seat=1)
    after = step(table.key)
    with pytest.raises(NotPossible):
        play.computer_moves(table, PASS, Move.By.CPU)
    assert tables.current(table.key) == after


def test_the_last_move_stores_the_result(client):
    game = finish_game(solo(guest(client)).key).deal.game
    result = Result.objects.get()
    assert (result.place, result.points) == (game.places[0], 4 - game.places[0])
    assert result.eliminated == game.seats[0].eliminated
    assert (result.game.status, result.game.places) == ("finished", list(game.places))


@pytest.mark.django_db(transaction=True)
def test_of_racing_requests_one_counts(client):
    table = at(client)
    together, outcomes = threading.Barrier(8), []

    def press_pass():
        together.wait()
        try:
            play.person_moves(table.key, table.seats[0].identity, table.version, "pass")
            outcomes.append("counted")
        except NotPossible:
            outcomes.append("refused")
        finally:
            connection.close()

    threads = [threading.Thread(target=press_pass) for _ in range(8)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sorted(outcomes) == ["counted"] + ["refused"] * 7
    assert Move.objects.count() == len(table.deal.made_by) + 1


def test_another_process_follows_a_move_without_reading(
    client, monkeypatch, django_assert_num_queries
):
    before = solo(guest(client))
    tables.remember(before)
    made = step(before.key)
    move = [str(made.deal.game.moves[-1]), made.deal.made_by[-1], made.turn_started_at.isoformat()]
    monkeypatch.setattr(broadcast, "_pass_on", lambda table: None)
    with django_assert_num_queries(0):
        broadcast._hear({"key": made.key, "revision": made.revision, "move": move})
    assert tables.remembered(made.key) == tables.reload(made.key)
