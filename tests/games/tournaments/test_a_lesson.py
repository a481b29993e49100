"""A lesson that does not go to plan: pauses, walk-outs, a closed table and the bell."""

import csv
from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from games import tables
from games.live import presence
from games.live.duties import given_up_at, next_duty
from games.models import ClubResult, Entrant, Move, Seat, Sitting, Standing, Tournament
from games.moderation.changes import close_table
from games.tables import play
from games.tournaments import rounds
from tests.clock import advance_tournaments
from tests.games.tournaments.test_tournaments import act, started, totals
from tests.quick import finish_game
from tests.tables import guest, soup, step
from tests.together import club_of, entrant, finish_round, tournament_of

pytestmark = pytest.mark.django_db

LIDS_DOWN = timedelta(seconds=70)


@pytest.fixture(autouse=True)
def _long_since_started(monkeypatch):
    monkeypatch.setattr(rounds, "_started_at", float("-inf"))


def page(client, tournament, path=""):
    return soup(client.get(f"/tournament/{tournament.key}/{path}"))


def working(client, tournament):
    return [" ".join(each.text.split()) for each in page(client, tournament).select("#working p")]


def close_lids():
    Seat.objects.filter(level="").update(
        present_until=None, absent_since=timezone.now() - LIDS_DOWN
    )
    for key in Seat.objects.values_list("table__key", flat=True):
        with tables.editing(key):
            pass


def arrive(key, client):
    return presence.heard_from(tables.current(key), guest(client).identity)


@pytest.mark.parametrize("back_first", [0, 1])
def test_no_absence_counts_while_paused(back_first):
    tournament, teacher, pupils = started(4)
    (key,) = rounds.keys_in_play(tournament)
    act(teacher, tournament, "pause")
    for pupil in pupils[:back_first]:
        arrive(key, pupil)
    Seat.objects.update(absent_since=F("absent_since") - LIDS_DOWN)
    rounds.advance(tournament.key)
    assert not tables.current(key).skipping
    act(teacher, tournament, "resume")
    table, soon = tables.current(key), timezone.now() + timedelta(seconds=15)
    assert not table.skipping
    assert [given_up_at(s) > soon for s in table.people if not s.is_here] == [True] * (
        4 - back_first
    )
    assert next_duty(table).due > soon if back_first else next_duty(table) is None


def test_a_pause_stops_a_table_from_being_played_out_until_it_is_deserted_again():
    tournament, teacher, _ = started(4)
    (key,) = rounds.keys_in_play(tournament)
    for action, skipping in (None, True), ("pause", False), ("resume", False), (None, True):
        close_lids()
        act(teacher, tournament, action) if action else advance_tournaments()
        assert tables.current(key).skipping == skipping


@pytest.mark.parametrize("between_rounds", [False, True])
def test_the_projector_shows_who_is_back(between_rounds):
    tournament, teacher, pupils = started(4)
    (key,) = rounds.keys_in_play(tournament)
    if between_rounds:
        finish_round(tournament)
    act(teacher, tournament, "pause")
    for count, pupil in enumerate(pupils, 1):
        page(pupil, tournament) if between_rounds else arrive(key, pupil)
        screen = page(teacher, tournament, "screen/")
        assert screen.select_one("#back").text.strip() == f"Back: {count} of 4"
        away = {name.contents[0] for name in screen.select("bdi.away")}
        assert away == {f"P{n}" for n in range(count, 4)}
    close_lids()
    Entrant.objects.update(seen_at=F("seen_at") - LIDS_DOWN)
    assert len(page(teacher, tournament, "screen/").select("bdi.away")) == 4
    act(teacher, tournament, "resume")
    assert not page(teacher, tournament, "screen/").select("#back, #standings .away")
    Tournament.objects.update(next_round_at=timezone.now())
    advance_tournaments()
    advance_tournaments()
    table = tables.current(*rounds.keys_in_play(tournament))
    assert (len(table.people), table.skipping) == (4, False)


@pytest.mark.parametrize(("finished", "counted"), [(1, 0), (2, 8)])
def test_the_club_counts_a_round_only_if_the_tournament_does(finished, counted):
    club, members = club_of(*"ABCDEFGH")
    tournament, teacher, _ = tournament_of(0, organiser=members[0], query=f"?club={club.key}")
    for name, member in zip("ABCDEFGH", members, strict=True):
        entrant(tournament, name, member)
    act(teacher, tournament, "start")
    for key in rounds.keys_in_play(tournament)[:finished]:
        finish_game(key, Move.By.PERSON)
    act(teacher, tournament, "end")
    rows = Sitting.objects.exclude(score=None), ClubResult.objects, Standing.objects.filter(games=1)
    assert [each.count() for each in rows] == [counted] * 3


@pytest.mark.parametrize("all_away", [False, True])
def test_ending_before_anyone_has_scored_gives_nobody_a_place(all_away):
    tournament, teacher, pupils = started(4)
    if all_away:
        finish_game(*rounds.keys_in_play(tournament), Move.By.COVER)
    act(teacher, tournament, "end")
    text = teacher.get(f"/tournament/{tournament.key}/standings.csv").text
    assert [row[0] for row in csv.reader(text.splitlines()[1:])] == [""] * 4
    assert "Your place" not in page(pupils[0], tournament).text
    assert not page(teacher, tournament, "screen/").select(".podium")


def test_those_who_walk_out_stay_off_the_podium():
    tournament, teacher, pupils = started(4)
    for pupil in pupils[1:]:
        act(pupil, tournament, "leave")
    finish_round(tournament)
    Sitting.objects.filter(entrant__name="P0").update(score=33)  # whatever the cards were
    act(teacher, tournament, "end")
    podium = [name.text for name in page(teacher, tournament, "screen/").select(".podium bdi")]
    assert podium == ["P0"]
    assert working(pupils[1], tournament) == [
        "Round 1: 0 You left the table before you had finished."
    ]


def test_a_table_closed_by_staff_costs_nobody_who_was_playing():
    tournament, _, pupils = started(4)
    (key,) = rounds.keys_in_play(tournament)
    pupils[0].post(f"/table/{key}/leave/")
    close_table(key)
    advance_tournaments()
    assert totals(tournament) == {"P0": 0, "P1": 50, "P2": 50, "P3": 50}
    assert Entrant.objects.filter(status="in").count() == 3
    assert "staff closed your table" in working(pupils[1], tournament)[0]


def test_a_place_earned_before_the_table_was_closed_is_kept(monkeypatch):
    monkeypatch.setattr("games.tables.snapshot.Deal.stood_in_for", lambda *_: False)
    tournament, *_ = started(4)
    (key,) = rounds.keys_in_play(tournament)
    while not any(seat.place == 1 for seat in tables.current(key).deal.game.seats):
        step(key)
    close_table(key)
    advance_tournaments()
    seats = tables.current(key).deal.game.seats
    earned = [(50, 100, 67, 33, 0)[seat.place or 0] for seat in seats]
    assert list(Sitting.objects.order_by("position").values_list("score", flat=True)) == earned


@pytest.mark.parametrize("players", [4, 8, 12])
def test_each_player_is_told_how_their_score_came_about(players):
    tournament, _, pupils = started(players)
    keys = rounds.keys_in_play(tournament)
    late = entrant(tournament, "Late")
    finish_round(tournament)
    assert working(late, tournament) == ["Round 1: – You had no seat in this round."]
    places = {key: tables.current(key).deal.game.places for key in keys}
    for pupil in pupils:
        seat = Seat.objects.get(player=guest(pupil))
        mine = places[seat.table.key][seat.position]
        others = [places[key][seat.position] for key in keys if key != seat.table.key]
        beat, tied = sum(mine < other for other in others), others.count(mine)
        (said,) = working(pupil, tournament)
        assert said.startswith(f"Round 1: {totals(tournament)[seat.name]} You came {mine}")
        against_one = "did better than" if beat else "just as well" if tied else "did better."
        why = {4: "goes by place", 8: against_one, 12: f"beat {beat} and tied with {tied}."}
        assert why[players] in said
        if others:
            assert f"You: {4 - mine} point" in said
            assert f"Best with your cards elsewhere: {4 - min(others)} point" in said


def test_the_projector_marks_a_pupil_who_lets_their_time_run_out():
    tournament, teacher, pupils = started(4)
    (key,) = rounds.keys_in_play(tournament)
    for pupil in pupils:
        arrive(key, pupil)
    assert not page(teacher, tournament, "screen/").select("#tables .away")
    table = tables.current(key)
    play.computer_moves(table, table.deal.game.legal_moves()[0], Move.By.TIMER)
    (marked,) = page(teacher, tournament, "screen/").select("#tables .away")
    assert marked.text.startswith(table.to_move.name)


def test_tables_to_watch_have_the_projectors_numbers():
    tournament, _, pupils = started(12)
    first, *rest = rounds.keys_in_play(tournament)
    finish_game(first)
    done = next(each for each in pupils if tables.current(first).seat_of(guest(each).identity))
    links = page(done, tournament).select('a.button[href^="/table/"]')
    assert [(a.text.strip(), a["href"]) for a in links] == [
        (f"Watch table {number}", f"/table/{key}/") for number, key in enumerate(rest, 2)
    ]
