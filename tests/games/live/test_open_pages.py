"""What pages other than a table's cost while they are open."""

import asyncio
from collections import OrderedDict
from unittest.mock import AsyncMock, Mock

import pytest
from autobahn.exception import Disconnected

from games import tables
from games.board.fragments import cached
from games.capacity import background
from games.live import broadcast, pages, viewers
from games.live.sockets import Listener
from tests.quick import finish_game
from tests.tables import guest, solo
from tests.together import club_game, club_of, visitor

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def watch(monkeypatch):
    """Opens a page as its socket would. The viewer's `show` keeps what it was sent."""
    monkeypatch.setattr(
        background, "soon", lambda call, *args: isinstance(call, Mock) and call(*args)
    )

    def open_page(kind, key="all", identity=None, language="en"):
        viewer = viewers.Viewer(kind, key, identity, language, Mock(), lambda: True)
        viewer.update()
        return viewer

    return open_page


def test_one_change_is_read_once_and_drawn_once_a_language(
    watch, django_assert_max_num_queries, monkeypatch
):
    crowd = [watch("home", identity=f"guest:{n}", language=("en", "ja")[n % 2]) for n in range(20)]
    visitor().post("/online/", {"name": "Ann"})
    monkeypatch.setattr(pages, "render", drawn := Mock(wraps=pages.render))
    monkeypatch.setattr(pages, "part", cached(9)(pages.part.__wrapped__))
    with django_assert_max_num_queries(3):
        for viewer in crowd:
            viewer.update()
    assert drawn.call_count == 2
    assert {viewer.show.call_count for viewer in crowd} == {2}
    assert "1 person is waiting" in crowd[0].show.call_args[0][0]


def test_a_reaction_at_a_clubs_table_draws_no_club_page(watch, monkeypatch):
    club, (mio, ann) = club_of("Mio", "Ann")
    url = mio.post(f"/club/{club.key}/play/").url
    mio.get(url)
    viewer = watch("club", club.key, guest(ann).identity)
    assert mio.post(f"{url}react/", {"reaction": "nice"}).status_code == 302
    monkeypatch.setitem(pages.kinds, "club", None)
    viewer.update()
    assert viewer.show.call_count == 1


def test_a_clubs_page_follows_its_games_and_closes_to_someone_who_left(watch):
    club, (mio, ann) = club_of("Mio", "Ann")
    viewer = watch("club", club.key, guest(ann).identity)
    replay = club_game(club, [mio, ann]).deal.replay_key
    viewer.update()
    assert replay in viewer.show.call_args[0][0]
    ann.post(f"/club/{club.key}/leave/")
    viewer.update()
    viewer.show.assert_called_with(None)


def test_leaving_a_queue_that_one_is_not_in_tells_nobody(monkeypatch):
    monkeypatch.setattr(broadcast, "announce_topic", told := Mock())
    visitor().post("/online/leave/")
    told.assert_not_called()


def test_a_finished_table_stays_in_memory_while_a_socket_shows_it(client, monkeypatch):
    monkeypatch.setattr(tables, "MOST_ENDED", 1)
    monkeypatch.setattr(tables, "_ended", OrderedDict())
    watched, unwatched, last = (solo(guest(client)).key for _ in range(3))
    broadcast.listen(watched, print)
    try:
        for key in watched, unwatched, last:
            finish_game(key)
        assert tables.remembered(watched).status == "finished"
        assert tables.remembered(unwatched) is None
    finally:
        broadcast.stop_listening(watched, print)


def test_a_socket_that_closes_during_a_send_is_no_error():
    listener = Listener()
    listener.base_send = AsyncMock(side_effect=Disconnected)
    asyncio.run(listener.send(text_data="table"))
    listener.base_send.assert_awaited_once()


@pytest.mark.thorough
def test_heartbeats_and_the_queue_go_on_while_drawing_is_stuck(own_server, remote):
    stuck = "from games.live import viewers; import time"
    stuck += "; viewers.scheduler.jobs['draw urgent pages'].work = lambda viewer: time.sleep(999)"
    own_server.command = [
        *own_server.command[:2],
        f"import django; django.setup(); {stuck}; " + own_server.command[2],
    ]
    server = own_server.start(DJANGO_SETTINGS_MODULE="sevens_site.settings")
    ann = remote(server=server)
    ann.send("/online/", name="Ann")
    with ann.open_socket("/live/queue/all/socket/") as socket:
        assert socket.recv(30) == " "
        assert server.sql("SELECT 1 FROM games_waiter WHERE here_until > CURRENT_TIMESTAMP")
