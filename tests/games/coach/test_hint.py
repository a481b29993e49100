import pytest
from django.test import Client

from games import tables
from games.coach import coach_words, hints
from games.friends import waiting_room
from games.friends.waiting_room import Setup
from games.live import prompts
from games.models import Result
from rules_engine import Card, Move, Rules
from rules_engine.reasons import Reason, Why
from tests.positions import as_text, find, put_on_table, with_hidden_cards_swapped
from tests.tables import finish_game, guest, solo, soup, step, to_a_persons_turn

pytestmark = pytest.mark.django_db

CHOICE = find(Rules(), lambda view: len(view.plays) > 2)


def ask(client, table, **fields):
    return client.post(f"/table/{table.key}/hint/", {"version": table.version, **fields})


def at_a_choice(client):
    return put_on_table(solo(guest(client)).key, *as_text(CHOICE))


def with_friends(host, *others):
    key = waiting_room.open_table(guest(host), "Host", Setup(Rules(), 4), "normal")
    for other in others:
        waiting_room.join(key, guest(other), "Friend")
    waiting_room.add_cpu(key, guest(host).identity, "hard")
    waiting_room.start(key, guest(host).identity)
    return to_a_persons_turn(key)


def test_a_position_has_one_hint_at_any_table_and_it_moves_nothing(client):
    table = at_a_choice(client)
    hint = ask(client, table).json()
    assert Move.parse(hint["move"]) in CHOICE.legal_moves()
    assert ask(client, at_a_choice(client)).json() == hint
    assert tables.current(table.key).version == table.version


def test_swapping_hidden_cards_changes_no_word_of_a_hint(client):
    other = with_hidden_cards_swapped(CHOICE)
    assert other.hands != CHOICE.hands
    swapped = put_on_table(solo(guest(client)).key, *as_text(other))
    assert ask(client, swapped).json() == ask(client, at_a_choice(client)).json()


def test_it_is_hards_move_from_the_seats_own_view(client, monkeypatch):
    asked = []

    def choose(view, level, rng):
        asked.append((view, level))
        return view.plays[1]

    monkeypatch.setattr(hints, "choose_move", choose)
    hint = ask(client, at_a_choice(client)).json()
    assert asked == [(CHOICE.view(0), "hard")]
    assert CHOICE.legal_moves()[1].card.label in hint["shown"]


def test_the_record_counts_each_turn_with_a_hint_once(client):
    table = at_a_choice(client)
    assert "hint" not in soup(client.get("/history/")).select_one(".entry").text
    ask(client, table)
    ask(client, table)
    step(table.key)
    ask(client, to_a_persons_turn(table.key))
    finish_game(table.key)
    assert "2 hints" in soup(client.get("/history/")).select_one(".entry").text
    header, row = client.get("/history/export.csv").content.decode().splitlines()
    assert row.split(",")[header.split(",").index("Hints")] == "2"


def test_refusals_note_nothing(client):
    table = at_a_choice(client)
    assert client.get(f"/table/{table.key}/hint/").status_code == 405
    assert ask(Client(), table).status_code == 403
    assert ask(client, table, version=table.version - 1).status_code == 409
    assert ask(client, table, version="").status_code == 409
    assert ask(client, step(table.key)).json() == {"refusal": "It is not your turn."}
    assert ask(client, finish_game(table.key)).status_code == 409
    assert Result.objects.get().hints == 0


def test_no_hint_while_another_person_is_seated(client):
    friend = Client()
    table = with_friends(client, friend)
    for person in (client, friend):
        assert ask(person, table).status_code == 403
        assert not soup(person.get(f"/table/{table.key}/")).select("#hint")


def test_alone_at_a_table_for_friends_there_are_hints_but_not_for_watchers(client):
    table = with_friends(client)
    assert soup(client.get(f"/table/{table.key}/")).select("#hint")
    assert ask(client, table).status_code == 200
    assert ask(Client(), table).status_code == 403


def test_every_reason_has_words():
    move, named = Move.parse("S5"), tuple(map(Card.parse, ["S4", "S2"]))
    said = {why: coach_words.reason_for(move, Reason(why, named)) for why in Why}
    assert len(set(said.values())) == len(Why)
    assert said[Why.OPENS_THE_WAY] == "♠5 opens the way to your ♠4 and ♠2."


def test_while_hard_compiles_the_page_says_so_and_nobody_waits(client, monkeypatch):
    for module in (hints, prompts):
        monkeypatch.setattr(module, "is_warming_up", lambda: True)
    refused = ask(client, at_a_choice(client))
    assert (refused.status_code, refused["Retry-After"]) == (429, "2")
    assert "Hard is getting ready" in refused.json()["refusal"]
    assert Result.objects.get().hints == 0
    waiting = find(Rules(), lambda view: True, seat=1)
    key = put_on_table(solo(guest(client), level="hard").key, *as_text(waiting)).key
    assert "Hard is getting ready" in soup(client.get(f"/table/{key}/")).select_one("#prompt").text
