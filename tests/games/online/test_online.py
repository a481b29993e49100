from datetime import timedelta

import pytest
from django.db.models import F

from games import tables
from games.live.duties import SHORT_TIMER, next_duty
from games.live.people import people_at
from games.models import Move, Table, Waiter
from games.online import queue
from games.tables import play
from tests.accounts.people import member
from tests.quick import finish_game
from tests.races import at_once
from tests.tables import guest, soup, to_a_persons_turn
from tests.together import visitor

pytestmark = pytest.mark.django_db


def queued(name, client=None):
    client = client or visitor()
    assert client.post("/online/", {"name": name}).url == "/online/"
    return client


def says(client):
    return soup(client.get("/online/")).main.text


def the_table():
    return tables.current(Table.objects.get().key)


def test_no_name_is_asked_for():
    ann = visitor()
    assert not soup(ann.get("/online/")).select("input[name=name]")
    assert "Nobody else is waiting" in ann.post("/online/", follow=True).text
    ann.post("/online/leave/")
    assert not Waiter.objects.exists()


def test_four_people_start_at_once_and_a_fifth_waits():
    people = [queued(name) for name in "ABC"]
    assert "2 other people are here" in says(people[0])
    assert "3 people are waiting" in visitor().get("/").text
    people += [queued("D"), queued("E")]
    table = the_table()
    assert (len(table.people), table.timer, table.is_hosted) == (4, 20, False)
    assert {client.get("/online/").url for client in people[:4]} == {f"/table/{table.key}/"}
    assert "Nobody else is waiting" in says(people[4])


def test_after_fifteen_seconds_cpus_fill_the_table():
    queued("Ann"), queued("Bo")
    Waiter.objects.update(joined_at=F("joined_at") - timedelta(seconds=13))
    queue.seat_those_due()
    assert not Table.objects.exists()
    Waiter.objects.update(joined_at=F("joined_at") - timedelta(seconds=2))
    queue.seat_those_due()
    assert sorted(seat.level for seat in the_table().seats) == ["", "", "normal", "normal"]


def test_only_someone_alone_may_start_sooner_and_nobody_is_seated_twice():
    ann, bo = queued("Ann"), queued("Bo")
    ann.post("/online/start/")
    assert not Table.objects.exists()
    bo.post("/online/leave/")
    for _ in range(2):
        ann.post("/online/start/")
        queued("Ann", ann)
    assert [seat.identity for seat in the_table().people] == [guest(ann).identity]
    assert not queue.waiting()


def test_a_closed_page_leaves_the_queue_unless_another_tab_is_open():
    ann, bo = queued("Ann"), queued("Bo")
    queued("Ann", ann)
    assert "1 other person" in says(bo)
    queue.step_away(guest(ann).identity)
    assert "Nobody else" in says(bo)
    ann.get("/live/queue/all/")
    assert "1 other person" in says(bo)
    Waiter.objects.filter(player=guest(ann)).update(
        here_until=F("here_until") - timedelta(minutes=2)
    )
    assert "no longer in the queue" in ann.get("/live/queue/all/").text


def test_strangers_see_no_picture_cannot_remove_anyone_and_wait_little_for_the_silent():
    user, ann = member()
    type(user).objects.update(avatar_key="k")
    queued("Ada", ann), queued("Bo"), queued("Cy"), queued("Di")
    table = the_table()
    assert any(seat.avatar for seat in table.seats)
    assert not any(person.avatar for person in people_at(table, None))
    other = next(seat for seat in table.seats if not seat.is_account)
    ann.post(f"/table/{table.key}/seats/{other.id}/remove/")
    assert len(the_table().people) == 4

    for _ in 2 * table.seats:
        table = to_a_persons_turn(table.key)
        assert next_duty(table).due - table.turn_started_at == timedelta(seconds=20)
        table = play.computer_moves(table, table.deal.game.legal_moves()[0], Move.By.TIMER)
    assert next_duty(table).due - table.turn_started_at == timedelta(seconds=SHORT_TIMER)


@pytest.mark.django_db(transaction=True)
def test_eight_arriving_at_once_get_one_seat_each():
    players = [guest(visitor()) for _ in range(8)]
    at_once(*(lambda player=player: queue.join(player) for player in players * 2))
    queue.seat_those_due()
    seated = Table.objects.values_list("seats__player", flat=True)
    assert sorted(seated) == sorted(player.pk for player in players)


def test_an_old_deserted_game_is_not_where_play_online_leads():
    ann = queued("Ann")
    ann.post("/online/start/")
    Table.objects.update(turn_started_at=F("turn_started_at") - timedelta(days=30))
    ann.post("/online/", {"name": "Ann"})
    assert "Nobody else" in says(ann)


def test_whoever_misses_the_rematch_can_find_new_players():
    ann, *others = [queued(name) for name in "ABCD"]
    table = finish_game(the_table().key)
    for other in others:
        other.post(f"/table/{table.key}/next/")
    page = ann.get(f"/table/{table.key}/").text
    assert "began without you" in page
    assert "Find new players" in page
    assert "waiting room" not in page
