import pytest
from django.test import Client
from django.urls import reverse

from games.models import Score
from games.replays import finding
from games.tables import actions
from rules_engine import Record, record
from tests.replays import cards, finished, positions
from tests.tables import finish_game, finish_match, guest, solo, soup, step

pytestmark = pytest.mark.django_db

ADDRESSES = ("replay", "replay-frames", "replay-record", "replay-picture")


def url(key, name="replay"):
    return reverse(name, args=[key])


def uploaded(game, names=None):
    return finding.store(Record(game, names))


def frames(client, key, **query):
    return [soup(html) for html in client.get(url(key, "replay-frames"), query).json()["frames"]]


def values(page, selector, attribute):
    return [node[attribute] for node in page.select(selector)]


def hand(page):
    return values(page, "#hand [data-card]", "data-card")


@pytest.fixture(params=["owner", "another player", "logged out"])
def visitor(request, client):
    """Whoever opens the address. The `client` fixture is the owner."""
    if request.param == "owner":
        return client
    other = Client()
    if request.param == "another player":
        solo(guest(other))
    return other


@pytest.mark.parametrize(
    ("preset", "players"), [("joker_tunnel", 4), ("western", 2), ("race", 3), ("standard", 6)]
)
def test_every_move_equals_the_engine(client, preset, players):
    game = finished(preset, players)
    key, seat = uploaded(game), players - 1
    from_seat, all_open = frames(client, key, seat=seat), frames(client, key, hands="open")
    for position, one, every in zip(positions(game), from_seat, all_open, strict=True):
        down = cards({*position.layout.down, *position.layout.stranded})
        assert values(one, "[data-filled]", "data-spot") == down
        assert values(every, "[data-filled]", "data-spot") == down
        assert values(one, "[data-card]", "data-card") == (
            [] if position.is_over else cards(position.hands[seat])
        )
        for n, held in enumerate(position.hands):
            assert values(every, f'[data-seat="{n}"] [data-card]', "data-card") == cards(held)
        to_move = [] if position.is_over else [str(position.turn)]
        assert values(every, "[aria-current]", "data-seat") == to_move
    names = [node.text for node in from_seat[-1].select("#result tbody th")]
    assert names == [f"Player {n + 1}" for n in sorted(range(players), key=game.places.__getitem__)]


def test_a_played_game_replays_as_it_was_played(client):
    deal = finish_game(solo(guest(client)).key).deal
    shown = frames(client, deal.replay_key, hands="open")
    assert list(map(hand, shown)) == [cards(p.hands[0]) for p in positions(deal.game)]


@pytest.mark.parametrize(
    ("query", "move", "seat"),
    [
        ("", 0, 0),
        ("?move=7&seat=2", 7, 2),
        ("?move=-3&seat=4", 0, 0),
        ("?move=x&seat=-1", 0, 0),
        ("?move=" + "9" * 5000, 0, 0),
    ],
    ids=["plain", "a move and seat", "out of range", "mangled", "huge"],
)
def test_each_move_has_an_address(client, query, move, seat):
    game = finished()
    page = soup(client.get(url(uploaded(game)) + query))
    assert hand(page) == cards(positions(game)[move].hands[seat])
    assert values(page, "#moves [aria-current]", "href") == [f"?move={move}&seat={seat}"]


def test_an_address_past_the_end_shows_the_result(client):
    page = soup(client.get(url(uploaded(finished())), {"move": 999}))
    assert page.select_one("#table[data-status=over] #result")


def test_it_opens_from_the_viewers_own_seat(client):
    me = guest(client)
    deal = finish_game(solo(me).key).deal
    Score.objects.update(player=None)
    Score.objects.filter(position=2).update(player=me, level="", name="Mio")
    dealt = positions(deal.game)[0].hands

    mine, theirs = (soup(who.get(url(deal.replay_key))) for who in (client, Client()))
    assert (hand(mine), hand(theirs)) == (cards(dealt[2]), cards(dealt[0]))
    assert [name.text for name in mine.select(".seat bdi")] == ["You", "CPU2", "Guest", "CPU1"]
    assert [name.text for name in theirs.select(".seat bdi")] == ["Guest", "CPU1", "Mio", "CPU2"]


def test_chosen_passes_are_marked_only_with_all_hands_open(client):
    game = finished(players=6)
    passes = {
        number: len(before.legal_moves()) > 1
        for number, (before, move) in enumerate(zip(positions(game), game.moves, strict=False), 1)
        if move.is_pass
    }
    assert set(passes.values()) == {True, False}
    key = uploaded(game)

    listed = soup(client.get(url(key), {"hands": "open"}))
    marked = [int(n) for n in values(listed, "#moves a:has(.chosen)", "data-move")]
    assert marked == [number for number, chosen in passes.items() if chosen]
    shown = frames(client, key, hands="open")
    for number, chosen in passes.items():
        assert bool(shown[number].select("#caption .chosen")) == chosen
        assert ("By choice" in shown[number].div["data-say"]) == chosen
        turn = game.history[number - 1]
        if not turn.eliminated:
            status = shown[number].select_one(f'[data-seat="{turn.seat}"] em').text
            assert status == ("chose to pass" if chosen else "had to pass")
    assert b"choice" not in client.get(url(key, "replay-frames")).content


def test_anyone_with_the_link_sees_it_and_nobody_learns_the_table(client, visitor):
    table = finish_match(solo(guest(client), length=3).key)
    for name in ADDRESSES:
        response = visitor.get(url(table.deal.replay_key, name), {"move": 999})
        assert response.status_code == 200
        assert table.key.encode() not in response.serialize()
        assert b"/table/" not in response.content
    assert visitor.get(url(table.key)).status_code == 404


@pytest.mark.parametrize("abandoned", [False, True])
def test_an_unfinished_game_has_no_replay_for_anyone(client, visitor, abandoned):
    me = guest(client)
    table = step(solo(me).key)
    if abandoned:
        actions.leave(table.key, me.identity)
    for name in ADDRESSES:
        assert visitor.get(url(table.deal.replay_key, name)).status_code == 404


def test_an_abandoned_match_keeps_its_finished_games(client):
    me = guest(client)
    table = finish_game(solo(me, length=3).key)
    actions.next_game(table.key, me.identity)
    second = step(table.key).deal.replay_key
    actions.leave(table.key, me.identity)
    response = client.get(url(table.deal.replay_key))
    assert "Game 1 of 3" in response.text
    assert second not in response.text


def test_stepping_through_a_match_keeps_the_seat(client):
    table = finish_match(solo(guest(client), length=3).key)
    page = soup(client.get(url(table.deal.replay_key), {"seat": 1, "hands": "open", "move": 5}))
    assert not page.select("[rel=next]")
    for number in (2, 1):
        link = page.select_one("[rel=prev]")["href"]
        assert link.endswith("?move=0&seat=1&hands=open")
        page = soup(client.get(link))
        assert page.select_one(".games span").text == f"Game {number} of 3"
    assert not page.select("[rel=prev]")
    # The standings are those after this game, and do not give the later games away.
    last = frames(client, link.split("/")[2])[-1]
    assert [cell.text for cell in last.select("#result td:last-child")] == ["3", "2", "1", "0"]


def test_the_download_reads_back(client):
    deal = finish_game(solo(guest(client), players=3).key).deal
    Score.objects.filter(position__lt=2).update(name="み" * 200, level="")
    response = client.get(url(deal.replay_key, "replay-record"))
    assert response["Content-Disposition"].startswith("attachment")
    found = record.read(response.content)
    assert found.game == deal.game
    assert ["み" * 100 in name for name in found.players] == [True, True, False]
    assert len(set(found.players)) == 3
