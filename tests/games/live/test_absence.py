"""Timers, cover, pauses and leaving."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games import tables
from games.live import presence
from games.live.duties import next_duty
from games.models import Match, Result, Score, Seat
from games.tables import actions, play
from games.tables.loading import load
from tests.friends import gather
from tests.tables import finish_game, play_until, soup

pytestmark = pytest.mark.django_db
MINUTE = timedelta(seconds=60)


def drop(*friends, ago=timedelta()):
    """As if their connections had ended this long ago."""
    last_lease = timezone.now() - ago + presence.LEASE
    Seat.objects.filter(pk__in=[f.seat.id for f in friends]).update(present_until=last_lease)
    others = Seat.objects.exclude(pk__in=[f.seat.id for f in friends])
    others.filter(present_until__isnull=False).update(present_until=last_lease + 99 * MINUTE)
    presence.end_leases(last_lease + timedelta(seconds=1))


def turn_of(friend):
    position = friend.seat.position
    return play_until(friend.key, lambda table: table.to_move.position == position)


def do(table):
    duty = next_duty(table)
    return play.computer_moves(table, table.deal.game.legal_moves()[0], duty.by)


def test_without_a_timer_a_connected_person_is_waited_for():
    _, ann = gather("Mio", "Ann", start=True)
    assert next_duty(turn_of(ann)) is None


def test_when_time_runs_out_normal_moves_and_the_log_says_so():
    host, ann = gather("Mio", "Ann", timer=20, start=True)
    table = turn_of(ann)
    duty = next_duty(table)
    assert (duty.due - table.turn_started_at, duty.level) == (timedelta(seconds=20), "normal")
    assert 0 < float(host.page().select_one("#clock")["data-seconds"]) <= 20
    do(table)
    assert "Ann ran out of time" in host.page().select_one(".log li").text
    assert [len(who.page().select("[data-for-you]")) for who in (host, ann)] == [0, 1]


def test_someone_away_for_a_minute_is_covered_until_they_return():
    host, ann = gather("Mio", "Ann", start=True)
    drop(ann)
    table = turn_of(ann)
    assert next_duty(table).due == ann.seat.absent_since + MINUTE
    do(table)
    assert "Ann had gone away" in host.page().select_one(".log li").text
    ann.client.get(f"/table/{ann.key}/state/")  # polling counts as connected
    assert next_duty(turn_of(ann)) is None


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("away", [1, 2, 3])
def test_an_arrival_leaves_the_table_as_it_is_stored(away):
    friends = gather("Mio", "Ann", "Bo", start=True)
    drop(*friends[:away])
    for friend in friends[:away]:
        friend.client.get(f"/table/{friend.key}/state/")
        assert friend.seat.is_here
        assert tables.remembered(friend.key) == load(friend.key, None)


def test_a_lone_person_is_never_covered():
    (host,) = gather("Mio", cpus=2, timer=20, start=True)
    turn_of(host)
    drop(host, ago=10 * MINUTE)
    assert next_duty(host.table) is None


def test_an_empty_table_pauses_and_its_clocks_start_afresh():
    host, ann = gather("Mio", "Ann", timer=60, start=True)
    turn_of(ann)
    with tables.editing(host.key) as table:
        tables.update(table, turn_started_at=timezone.now() - 10 * MINUTE)
    drop(host, ann, ago=10 * MINUTE)
    assert next_duty(host.table) is None
    returned = timezone.now()
    host.page()
    assert next_duty(host.table).due >= returned + MINUTE


def test_an_absent_host_is_replaced_by_someone_who_is_there():
    host, ann, bo = gather("Mio", "Ann", "Bo")
    drop(host, ann)
    duty = next_duty(host.table)
    assert duty.due == host.seat.absent_since + MINUTE
    duty.change(host.table)
    assert [seat.is_host for seat in host.table.seats] == [False, False, True]
    assert bo.post("start").status_code == 200


def test_the_next_game_waits_only_for_those_present():
    host, ann, bo = gather("Mio", "Ann", "Bo", length=3, start=True)
    finish_game(host.key)
    assert "Bo" in soup(host.post("next")).select_one("#awaited").text
    ann.post("next")
    assert (host.table.deal.number, next_duty(host.table)) == (1, None)
    drop(bo)
    next_duty(host.table).change(host.table)
    assert host.table.deal.number == 2
    assert not any(seat.ready for seat in host.table.seats)


def test_getting_ready_tells_the_sockets_what_is_stored(django_capture_on_commit_callbacks):
    friends = gather("Mio", "Ann", "Bo", start=True)
    finish_game(friends[0].key)
    for friend in [friends[0], *friends, friends[0]]:
        with django_capture_on_commit_callbacks(execute=True):
            actions.next_game(friend.key, friend.seat.identity)
        assert tables.remembered(friend.key) == tables.reload(friend.key)


def test_leaving_abandons_only_the_leavers_game():
    host, ann = gather("Mio", "Ann", length=3, start=True)
    identity = host.seat.identity
    ann.post("leave")
    for _ in range(3):
        actions.next_game(host.key, identity)
        finish_game(host.key)
    hers = Result.objects.filter(position=1).values_list("abandoned", "place")
    assert list(hers) == [(True, None)]
    assert Result.objects.filter(position=0, place__isnull=False).count() == 3
    scores = Score.objects.order_by("position")
    assert [(s.abandoned, s.place is None) for s in scores] == [(False, False), (True, True)]
    assert "Ann CPU" in host.page().select_one(".result").text


@pytest.mark.parametrize("the_rest_leave", [False, True])
def test_a_place_already_earned_survives_leaving(the_rest_leave):
    friends = gather("Mio", "Ann", "Bo", "Cy", preset="western", start=True)
    game = play_until(friends[0].key, lambda table: any(s.place for s in table.deal.game.seats))
    winner = game.deal.game.history[-1].seat
    friends[winner].post("leave")
    for friend in friends if the_rest_leave else ():
        friend.post("leave")
    finish_game(game.key)
    result = Result.objects.get(position=winner)
    assert (result.place, result.points, result.abandoned) == (1, 3, False)
    record = soup(friends[winner].client.get("/history/")).select_one("main")
    assert bool(record.select('a[href^="/replay/"]:not([href="/replay/"])')) != the_rest_leave


def test_when_everyone_has_left_the_match_is_abandoned():
    for friend in gather("Mio", "Ann", cpus=1, start=True):
        friend.post("leave")
    assert Match.objects.get().status == "abandoned"
    assert next_duty(friend.table) is None
