"""A table of friends waits for nobody for ever, and says what happens to its people."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games import tables
from games.live import presence
from games.live.duties import next_duty
from games.models import Move, Result, Seat, Table
from games.tables import actions, play
from games.words import aliases
from tests.friends import Friend, gather
from tests.games.live.test_absence import drop, turn_of
from tests.tables import finish_game, soup, step

pytestmark = pytest.mark.django_db


def text(friend, selector):
    found = friend.page().select_one(selector)
    return " ".join(found.text.replace("\u2068", "").replace("\u2069", "").split())


def do_next_duty(friend):
    next_duty(friend.table).change(friend.table)


def host_of(friend):
    return next(seat.name for seat in friend.table.seats if seat.is_host)


def time_out(friend):
    table = turn_of(friend)
    play.computer_moves(table, table.deal.game.legal_moves()[0], Move.By.TIMER)


def test_with_a_timer_the_wait_between_games_has_a_deadline_that_all_see():
    mio, ann, bo = gather("Mio", "Ann", "Bo", timer=20, length=3, start=True)
    finish_game(mio.key)
    assert next_duty(mio.table) is None
    pressed = timezone.now()
    mio.post("next")
    due = next_duty(mio.table).due
    assert pressed <= due - timedelta(seconds=20) <= timezone.now()
    ann.post("next")
    for friend in (mio, bo, Friend(mio.key)):
        clock = friend.page().select_one("#next-deal #clock")
        assert float(clock["data-ends"]) == pytest.approx(due.timestamp(), abs=0.1)
    do_next_duty(mio)
    assert (mio.table.deal.number, len(mio.table.people)) == (2, 3)


@pytest.mark.parametrize("gone_home", [True, False])
def test_only_those_who_agreed_are_dealt_into_a_rematch(gone_home):
    mio, ann, bo, cy = gather("Mio", "Ann", "Bo", "Cy", timer=20, start=True)
    finish_game(mio.key)
    cy.post("next")
    drop(cy, *[mio, ann] * gone_home)
    bo.post("next")
    if not gone_home:
        do_next_duty(bo)
    assert bo.table.labels == ["CPU1", "CPU2", "Bo", "Cy"]
    assert [row.position for row in Result.objects.filter(game=bo.table.deal.id)] == [2, 3]
    assert not Result.objects.filter(abandoned=True).exists()
    assert host_of(bo) == "Bo"
    assert "Ann didn’t press Rematch" in text(bo, "#news")
    assert "began without you" in text(ann, "#news")


def test_the_waiting_room_does_not_keep_someone_who_went_home():
    mio, ann, _ = gather("Mio", "Ann", "Bo", start=True)
    finish_game(mio.key)
    drop(ann)
    mio.post("reopen")
    assert mio.table.labels == ["Mio", "Bo"]


def test_a_player_who_is_timing_out_is_the_last_choice_for_host():
    mio, ann, bo, cy = gather("Mio", "Ann", "Bo", "Cy", timer=20, preset="western", start=True)
    time_out(bo)
    step(turn_of(bo).key)
    time_out(ann)
    drop(mio)
    actions.replace_absent_host(cy.table)
    assert host_of(cy) == "Bo"
    bo.post("leave")
    assert host_of(cy) == "Cy"


def test_the_record_marks_a_game_that_the_computer_mostly_played():
    mio, ann = gather("Mio", "Ann", timer=20, preset="western", start=True)
    time_out(mio)
    while turn_of(ann).is_playing:
        time_out(ann)
    marked = ["mostly played by" in who.client.get("/history/").text for who in (mio, ann)]
    assert marked == [False, True]


def test_a_table_for_four_that_started_with_three_still_has_four_seats():
    mio, *_ = gather("Mio", "Ann", "Bo", start=True)
    assert "3 players" in soup(mio.client.get("/")).select_one(".tables").text
    finish_game(mio.key)
    mio.post("reopen")
    assert Friend(mio.key).post("join", name="Cy").status_code == 200


def test_whoever_opened_the_table_gets_it_back_in_the_waiting_room():
    mio, stranger = gather("Mio", "Sam")
    seat = mio.seat
    drop(mio)
    do_next_duty(stranger)
    assert text(stranger, "#news") == "You are the host now."
    assert not stranger.page().select(".remove")
    assert stranger.post(f"seats/{seat.id}/remove").status_code == 409
    assert mio.page().select("#start")
    assert text(stranger, "#news").endswith("Mio is the host now.")


def test_the_opener_is_never_barred_and_hosts_again_on_rejoining():
    mio, stranger = gather("Mio", "Sam", listed=True)
    seat = mio.seat
    drop(mio)
    do_next_duty(stranger)
    stranger.post("start")
    assert stranger.post(f"seats/{seat.id}/remove").status_code == 200
    finish_game(mio.key)
    stranger.post("reopen")
    assert mio.post("join", name="Mio").status_code == 200
    assert mio.seat.is_host


def test_a_removal_is_announced_and_only_the_host_can_lift_its_bar():
    mio, ann, bo, cy = gather("Mio", "Ann", "Bo", "Cy", listed=True)
    called = [aliases.shown(friend.seat.name) for friend in (bo, cy)]
    for friend in (bo, cy):
        mio.post(f"seats/{friend.seat.id}/remove")
    assert text(ann, "#news") == "The host removed {}. The host removed {}.".format(*called)
    assert "removed you" in bo.page().text
    assert not bo.page().select("#join")
    assert not soup(bo.client.get("/online/")).select("#listed")

    row = mio.page().select_one(".barred")
    lift = row.button["hx-post"].split(f"{mio.key}/")[1].rstrip("/")
    assert row.bdi.text == called[0]
    assert [who.post(lift).status_code for who in (bo, ann, mio)] == [403, 403, 200]
    assert [who.post("join", name="X").status_code for who in (bo, cy)] == [200, 403]


@pytest.mark.parametrize(("timer", "away", "seconds"), [(0, 90, 90), (20, 90, 20), (60, 30, 30)])
def test_the_clock_says_when_the_computer_steps_in(settings, timer, away, seconds):
    settings.SEVENS_AWAY_SECONDS = away
    mio, ann = gather("Mio", "Ann", timer=timer, start=True)
    drop(ann)
    table = turn_of(ann)
    assert "when the clock runs out" in text(mio, "#prompt")
    ends = float(mio.page().select_one("#clock")["data-ends"])
    since = table.turn_started_at if seconds == timer else ann.seat.absent_since
    assert ends == pytest.approx(since.timestamp() + seconds, abs=0.1)
    assert ends == pytest.approx(next_duty(table).due.timestamp(), abs=0.1)


def test_your_own_listed_table_is_not_offered_as_join(client):
    (mio,) = gather("Mio", listed=True)
    offers = [soup(who.get("/online/")).select("#listed a") for who in (mio.client, client)]
    assert [[offer.text for offer in found] for found in offers] == [[], ["Join"]]


def test_learn_keeps_one_lesson_and_practice_never_pushes_a_match_off_continue():
    (mio,) = gather("Mio", cpus=1, length=3, start=True)
    replay_key = finish_game(mio.key).deal.replay_key
    lesson = mio.client.post("/lesson/").url
    step(lesson.split("/")[2], "D8")
    assert [mio.client.post("/lesson/").url for _ in range(3)] == [lesson] * 3
    assert tables.current(lesson.split("/")[2]).deal.made_by == ()
    for _ in range(3):
        mio.client.post(f"/replay/{replay_key}/try/", {"seat": 0, "move": 0})
    assert mio.key in soup(mio.client.get("/")).select_one(".tables a")["href"]


def test_a_seat_keeps_one_name_at_the_table_in_the_replay_and_in_practice():
    first, second, ann = gather("Mio", "Mio", "Ann", cpus=2, players=5, start=True)
    names = ["Mio", "(2) Mio", "Ann", "CPU1", "CPU2"]
    first.post("leave")
    assert second.table.labels == names
    replay = f"/replay/{finish_game(ann.key).deal.replay_key}/"
    watcher = Friend(ann.key)
    assert {name.text for name in watcher.page().select(".result bdi")} == set(names)
    assert [name.text for name in soup(watcher.client.get(replay)).select(".seat bdi")] == names
    for seat in (0, 3):
        practice = watcher.client.post(f"{replay}try/", {"seat": seat, "move": 0}).url
        shown = [name.text for name in soup(watcher.client.get(practice)).select(".seat bdi")]
        assert shown == ["You", *names[seat + 1 :], *names[:seat]]


def test_after_the_clock_is_set_back_people_can_still_react_and_go_away():
    (mio,) = gather("Mio")
    later = timezone.now() + timedelta(hours=1)
    with tables.editing(mio.key):
        Seat.objects.update(reaction="hello", reacted_at=later, present_until=later)
    assert not mio.page().select(".reaction")
    assert mio.post("react", reaction="nice").status_code == 200
    presence._beat(set())
    assert Seat.objects.get().present_until <= timezone.now() + presence.LEASE


def test_a_page_that_is_ahead_of_a_restored_database_is_told_to_reload():
    (mio,) = gather("Mio")
    revision = Table.objects.get().revision
    replies = [
        mio.client.get(f"/table/{mio.key}/state/", {"revision": revision + ahead})
        for ahead in (-1, 0, 1)
    ]
    assert ["HX-Refresh" in reply for reply in replies] == [False, False, True]
