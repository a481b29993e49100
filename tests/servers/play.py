"""Playing at real servers, and reading what they stored."""

import json

from rules_engine import Game, Rules
from tests.remote import next_to_move, take_turn

PASSWORD = "tall-green-door"


def sit_down(remote, *servers, cpus=0, level="normal", **setup):
    """One person at each server. Under these rules nobody is ever eliminated."""
    host = remote(server=servers[0]).open_table("Mio", preset="western", **setup).connect()
    people = [host, *(remote(host.key, server).join("Ann").connect() for server in servers[1:])]
    for _ in range(cpus):
        assert host.post("add-cpu", level=level).status_code == 200
    assert host.post("start").status_code == 200
    for person in people:
        person.wait(lambda table: table["data-status"] != "waiting")
    return people


def take_turns(people, count):
    for _ in range(count):
        take_turn(next_to_move(people))


def sign_up(person, username):
    reply = person.send(
        "/accounts/signup/", username=username, password1=PASSWORD, password2=PASSWORD
    )
    assert reply.status_code == 302
    return reply


def stored_moves(server, key):
    """Each move's text and who made it, having checked that the stored game is whole."""
    # One statement, so that it sees one moment even while the game goes on.
    rows = server.sql(f"""
        SELECT m.number, m.text, m."by", CAST(g.rules AS TEXT), CAST(g.hands AS TEXT),
            t.status, g.status, x.status, CAST(g.places AS TEXT),
            (SELECT COUNT(place) FROM games_result WHERE game_id = g.id),
            (SELECT COUNT(*) FROM games_result WHERE game_id = g.id)
        FROM games_table t JOIN games_game g ON g.id = t.game_id
        JOIN games_match x ON x.id = g.match_id LEFT JOIN games_move m ON m.game_id = g.id
        WHERE t.key = '{key}' ORDER BY m.number
    """)
    rules, hands, *statuses, places, placed, people = rows[0][3:]
    moves = [row[:3] for row in rows if row[0]]
    assert [number for number, *_ in moves] == list(range(1, len(moves) + 1))
    game = Game.from_hands(Rules(**json.loads(rules)), json.loads(hands))
    for _, text, by in moves:
        assert (by == "cpu") == (game.turn >= people)
        game = game.play(text)
    assert set(statuses) == {"finished" if game.is_over else "playing"}
    assert json.loads(places) == (list(game.places) if game.is_over else [])
    assert placed == (people if game.is_over else 0)
    return [(text, by) for _, text, by in moves]
