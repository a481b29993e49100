"""Tables of friends on a real server, over real sockets."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games.words import spoken
from rules_engine import JOKER, Game, Rules
from tests.remote import next_to_move, play_out, take_turn, version
from tests.tables import soup


def sit_down(remote, *names, cpus=0, server=None, **setup):
    host = remote(server=server).open_table(names[0], **setup).connect()
    people = [host, *(remote(host.key, server).join(name).connect() for name in names[1:])]
    for _ in range(cpus):
        host.post("add-cpu")
    host.post("start")
    for person in people:
        person.wait(lambda table: table["data-status"] != "waiting")
    return people


def stored_game(server, key):
    rules, hands, moves = json.loads(
        server.run(f"""
            import json
            from games.models import Table
            game = Table.objects.get(key={key!r}).game
            print(json.dumps([game.rules, game.hands, [m.text for m in game.moves.all()]]))
        """)
    )
    return Game.from_hands(Rules(**rules), hands), moves


@pytest.mark.parametrize(
    "rules",
    [{}, {"preset": "custom", "joker": "force", "passes": 1, "eliminated_cards": "face_down"}],
)
@pytest.mark.thorough
def test_no_hidden_card_is_in_any_byte_sent(remote, server, rules):
    people = sit_down(remote, "Mio", "Ann", "Bo", cpus=1, **rules)
    watcher = remote(people[0].key).connect()
    first = min(
        version(table)
        for text in people[0].received
        if (table := soup(text).select_one("#table")) and table["data-status"] != "waiting"
    )
    while person := next_to_move(people):
        for viewer in (people[0], watcher) if version(person.shown) % 3 == 0 else ():
            viewer.get()
            viewer.get("state/")
        take_turn(person)
    watcher.wait(lambda table: table["data-status"] == "over")

    game, moves = stored_game(server, watcher.key)
    positions = [game := game.play(move) for move in moves]
    positions.insert(0, Game.from_hands(game.rules, game.dealt))
    checked = 0
    for seat, viewer in [*enumerate(people), (None, watcher)]:
        for text in viewer.received:
            shown = re.search(r'data-version="(\d+)"', text)
            now = positions[max(0, int(shown[1]) - first)]
            view = now.view(seat)
            hands = set(re.findall(r'data-card="(\w+)"', text))
            assert hands <= set(map(str, view.hand))
            # Every spot bears its card's name, and an open or shut one says it aloud.
            rest = re.sub(r'data-spot="\w+"|(Open|Dead) spot: [\w ]+|<dialog.*?</dialog>', "", text)
            if now.is_over:  # when the result tells of a card that was held back
                rest = re.sub('<p id="story">.*?</p>', "", rest, flags=re.S)
            rest = re.sub(r'csrfmiddlewaretoken" value="\w+"', "", rest)
            said = {turn.move.joker_spot for turn in now.history}
            offered = {move.joker_spot for move in view.plays}
            hidden = now.removed.union(*now.hands) - view.hand - said - offered - {JOKER}
            for card in hidden:
                assert not re.search(rf"\b{card}\b|{card.label}\b|\b{spoken(card)}", rest), card
                checked += 1
    assert checked > 1000


def test_racing_passes_count_once(remote):
    people = sit_down(remote, "Mio", "Ann")
    person = next_to_move(people)
    seen = version(person.shown)
    with ThreadPoolExecutor(6) as pool:
        replies = pool.map(lambda _: person.post("move", move="pass", version=seen), range(6))
    assert sorted(reply.status_code for reply in replies) == [200] + [409] * 5
    assert version(person.get("state/")) == seen + 1


def test_of_those_racing_for_the_last_seat_one_gets_it(remote):
    host = remote().open_table("Mio", players=2)
    rivals = [remote(host.key) for _ in range(5)]
    with ThreadPoolExecutor(5) as pool:
        replies = list(pool.map(lambda rival: rival.post("join", name="Ann"), rivals))
    assert sorted(reply.status_code for reply in replies) == [200] + [409] * 4
    assert sum("Every seat at this table is taken" in reply.text for reply in replies) == 4
    assert len(host.get().select(".roster .person")) == 2


def test_the_game_goes_on_when_the_player_to_move_leaves(remote):
    people = sit_down(remote, "Mio", "Ann", "Bo")
    leaver = next_to_move(people)
    leaver.post("leave")
    people.remove(leaver)
    play_out(people)
    assert " CPU" in people[0].shown.select_one(".result").text


def test_a_removed_player_is_replaced_and_shut_out(remote):
    host, ann = people = sit_down(remote, "Mio", "Ann", cpus=1, preset="western")
    while next_to_move(people) is host:
        take_turn(host)
    last_seen = ann.shown
    dialog = soup(host.http.get(f"/table/{host.key}/players-dialog/"))
    assert host.send(dialog.select_one(".person .danger")["hx-post"]).status_code == 200

    next_to_move([host])
    before = version(host.shown)
    for outsider in (ann, remote(host.key)):
        assert outsider.move(last_seen).status_code == 403
        assert outsider.move(host.shown).status_code == 403
        assert outsider.post("start").status_code == 403
    assert version(host.get("state/")) == before
    with pytest.raises(InvalidStatus):
        ann.connect()
    play_out([host])


def test_a_socket_from_another_origin_is_refused(remote, server):
    host = remote().open_table("Mio")
    for origin in ("http://other.example", f"http://127.0.0.1:{server.port + 1}", "null"):
        with pytest.raises(InvalidStatus, match="403"):
            host.connect(origin)


def test_someone_elses_solo_table_has_no_socket(remote):
    started = remote().send("/", players=4, level="easy", preset="standard")
    with pytest.raises(InvalidStatus, match="403"):
        remote(started.headers["location"].split("/")[2]).connect()


@pytest.mark.parametrize(("message", "code"), [("pass", 4001), ("x" * 5000, 1009)])
def test_a_socket_takes_no_messages(remote, message, code):
    host = remote().open_table("Mio").connect()
    host.socket.send(message)
    with pytest.raises(ConnectionClosed) as closed:
        host.wait(lambda table: False)
    assert closed.value.rcvd is not None
    assert closed.value.rcvd.code == code


@pytest.mark.thorough
def test_the_timer_moves_for_you_but_not_for_time_the_server_was_down(remote, own_server):
    people = sit_down(remote, "Mio", "Ann", timer=20, server=own_server.start())
    before = version(next_to_move(people).shown)
    backdate = f"""
        from datetime import timedelta
        from games import tables
        with tables.editing({people[0].key!r}) as table:
            tables.update(table, turn_started_at=table.turn_started_at - timedelta(minutes=5))
    """
    own_server.stop()
    own_server.run(backdate)
    own_server.start()
    resumed = people[0].connect().shown
    assert version(resumed) == before
    assert float(resumed.select_one("#clock")["data-seconds"]) > 10

    own_server.run(backdate)
    people[0].get("state/")
    moved = people[0].wait(lambda table: version(table) > before)
    assert "ran out of time" in moved.select_one(".log").text
