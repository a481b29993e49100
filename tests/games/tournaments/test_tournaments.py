import csv
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import chain, combinations

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games import tables
from games.capacity import limits
from games.live.duties import next_duty
from games.models import ClubResult, Entrant, Move, Score, Seat, Sitting, Table, Tournament
from games.tables.refusals import NotPossible
from games.tournaments import dealing, locking, rounds
from games.tournaments.seating import arrange
from games.tournaments.standings import standings
from tests.accounts.people import member, sign_up
from tests.clock import advance_tournaments
from tests.quick import finish_game
from tests.races import at_once
from tests.server import eventually
from tests.tables import guest, soup, step, to_a_persons_turn
from tests.together import club_of, entrant, expected_scores, finish_round, tournament_of, visitor

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _no_break(settings):
    settings.SEVENS_BREAK_SECONDS = 0


def act(client, tournament, action, **data):
    response = client.post(f"/tournament/{tournament.key}/{action}/", data)
    tournament.refresh_from_db()
    return response


def started(players, **options):
    tournament, organiser, people = tournament_of(players, **options)
    act(organiser, tournament, "start")
    return tournament, organiser, people


def table_of(client, tournament):
    link = soup(client.get(f"/tournament/{tournament.key}/")).select_one("[data-go-on]")
    return link and link["href"].split("/")[2]


def totals(tournament):
    return {line.name: line.total for line in standings(tournament)}


@pytest.mark.parametrize("players", [4, 5, 9, 24, 119, 120])
def test_seating_is_even_follows_the_standings_and_avoids_repeats(players):
    rng, met, repeats = random.Random(players), set(), 0
    ranked = list(range(players))
    for _ in range(3):
        groups = arrange(ranked, met)
        assert sorted(chain(*groups)) == list(range(players))
        assert max(map(len, groups)) - min(map(len, groups)) <= 1
        assert len(groups) == -(-players // 4)
        assert players < 100 or all(ranked.index(each) < 30 for each in groups[0])
        pairs = {frozenset(pair) for group in groups for pair in combinations(group, 2)}
        repeats, met = repeats + len(pairs & met), met | pairs
        ranked.sort(key=lambda each: each + 8 * rng.random())
    assert repeats == 0 or players < 24


def test_every_table_has_the_deal_and_you_are_scored_against_the_same_cards():
    tournament, organiser, people = started(9)
    expected = Counter()
    for number in (1, 2):
        keys = rounds.keys_in_play(tournament)
        assert {table_of(client, tournament) for client in people} == set(keys)
        dealt = [tables.current(key) for key in keys]
        assert len({(t.deal.game.dealt, t.deal.game.turn, t.cpu_seed) for t in dealt}) == 1
        if number == 1:
            people.append(entrant(tournament, "=1+1"))
            assert table_of(people[-1], tournament) is None
        finish_round(tournament)
        ended = map(tables.current, keys)
        expected.update(expected_scores([(t.labels, t.deal.game.places) for t in ended]))
        advance_tournaments()
    assert totals(tournament) == {name: expected[name] for name in totals(tournament)}
    assert (tournament.has_ended, tournament.code, len(totals(tournament))) == (True, "", 10)

    assert soup(organiser.get(f"/tournament/{tournament.key}/screen/")).select(".podium .p1")
    assert len(soup(people[0].get("/history/")).select(".entry")) == 2
    text = organiser.get(f"/tournament/{tournament.key}/standings.csv").content.decode("utf-8-sig")
    rows = {row[1]: row for row in csv.reader(text.splitlines())}
    assert rows["'=1+1"][2:] == ["", *[str(expected["=1+1"])] * 2]


def test_one_table_goes_by_places():
    tournament, *_ = started(4, rounds=1)
    (key,) = rounds.keys_in_play(tournament)
    finish_round(tournament)
    table = tables.current(key)
    assert totals(tournament) == {
        name: (100, 67, 33, 0)[place - 1]
        for name, place in zip(table.labels, table.deal.game.places, strict=True)
    }


@pytest.mark.parametrize("is_busy", [False, True])
def test_nothing_of_the_deal_can_be_learned_early(monkeypatch, is_busy):
    monkeypatch.setattr("games.coach.at_result.is_busy", lambda: is_busy)
    tournament, organiser, people = tournament_of(8)
    sign_up(people[0])
    act(organiser, tournament, "start")
    me = people[0]
    mine = table_of(me, tournament)
    (other,) = set(rounds.keys_in_play(tournament)) - {mine}
    still_playing = next(client for client in people if table_of(client, tournament) == other)
    for client in (me, organiser, visitor()):
        for path in ("", "state/", "players-dialog/"):
            assert client.get(f"/table/{other}/{path}").status_code == 403
    table = to_a_persons_turn(mine)
    assert me.post(f"/table/{mine}/hint/", {"version": table.version}).status_code == 403

    replay = f"/replay/{finish_game(mine, Move.By.PERSON).deal.replay_key}/"
    assert me.get(f"/table/{other}/").status_code == 200
    assert still_playing.get(f"/table/{mine}/").status_code == 403
    for path in ("", "frames/", "record.json", "preview.png", "review/?seat=0", "find/1/"):
        assert me.get(replay + path).status_code == 403
    for path in ("review/", "try/"):
        assert me.post(replay + path, {"seat": 0, "move": 0}).status_code == 403
    assert me.post(f"/table/{mine}/review/").text == ""
    assert not {"hands", "moves"} & set(me.get("/accounts/data/").json()["games"][0])
    me.post(f"/table/{mine}/next/")
    assert not tables.current(mine).is_playing

    finish_round(tournament)
    advance_tournaments()
    assert me.get(replay).status_code == 200


def test_someone_absent_scores_nothing_and_is_seated_again_once_back():
    tournament, _organiser, people = started(8, rounds=3)
    absent, present = rounds.keys_in_play(tournament)
    names = set(tables.current(absent).labels)
    finish_game(absent, Move.By.COVER)
    finish_round(tournament)
    assert {totals(tournament)[name] for name in names} == {0}
    back = min(names)
    people[int(back[1:])].get(f"/tournament/{tournament.key}/")
    advance_tournaments()
    seated = Sitting.objects.filter(round=2).values_list("entrant__name", flat=True)
    assert set(seated) == {back, *tables.current(present).labels}


def test_a_deserted_table_is_played_out(settings):
    tournament, *_ = started(4)
    (key,) = rounds.keys_in_play(tournament)
    advance_tournaments()
    assert next_duty(tables.current(key)) is None
    settings.SEVENS_AWAY_SECONDS = 0
    advance_tournaments()
    assert next_duty(tables.current(key)).by == Move.By.COVER


def test_pausing_stops_the_games_and_ending_early_keeps_the_finished_rounds():
    tournament, organiser, people = started(4, rounds=3)
    finish_round(tournament)
    before = totals(tournament)
    act(organiser, tournament, "pause")
    advance_tournaments()
    assert not rounds.keys_in_play(tournament)
    act(organiser, tournament, "resume")
    advance_tournaments()
    key = table_of(people[0], tournament)
    act(organiser, tournament, "pause")
    assert "The game is paused" in people[0].get(f"/table/{key}/").text
    assert next_duty(tables.current(key)) is None
    with pytest.raises(NotPossible, match="paused"):
        step(key)
    act(organiser, tournament, "resume")
    step(key)
    code = tournament.code
    act(organiser, tournament, "end")
    assert (totals(tournament), tables.current(key).status) == (before, "abandoned")
    assert (
        "No tournament has that code" in visitor().post("/join/", {"code": code, "name": "Z"}).text
    )


def test_renaming_and_removing_reach_the_table():
    tournament, organiser, people = started(4)
    ids, key = dict(Entrant.objects.values_list("name", "pk")), table_of(people[0], tournament)
    act(organiser, tournament, f"players/{ids['P0']}/rename", name="Kind")
    act(people[0], tournament, "leave")
    people[0].post(f"/tournament/{tournament.key}/", {"name": "P0", "its_me": ""})
    act(organiser, tournament, f"players/{ids['P1']}/remove")
    assert set(totals(tournament)) == {"Kind", "P2", "P3"}
    assert not Score.objects.filter(name="P0").exists()
    assert {seat.name for seat in tables.current(key).people} == {"P2", "P3"}
    assert people[1].post("/join/", {"code": tournament.code, "name": "P1"}).status_code == 403
    assert act(people[1], tournament, "leave").status_code == 403
    finish_round(tournament)
    assert totals(tournament)["Kind"] == 0


@pytest.mark.parametrize(
    "action", ["start", "pause", "resume", "end", "players/%s/remove", "players/%s/rename"]
)
def test_each_action_as_organiser_player_and_outsider(action):
    def state():
        return [
            list(model.objects.order_by("pk").values()) for model in (Tournament, Entrant, Seat)
        ]

    tournament, organiser, people = tournament_of(4)
    for earlier in {"start": [], "resume": ["start", "pause"]}.get(action, ["start"]):
        act(organiser, tournament, earlier)
    action, before = action.replace("%s", str(Entrant.objects.last().pk)), state()
    for client in (people[0], visitor()):
        assert act(client, tournament, action, name="New").status_code == 403
        assert client.get(f"/tournament/{tournament.key}/players/").status_code == 403
        assert state() == before
    assert act(organiser, tournament, action, name="New").status_code == 302
    assert (after := state()) != before
    assert act(organiser, tournament, action, name="New").status_code == 302
    assert state() == after


def test_codes_and_limits(monkeypatch):
    monkeypatch.setattr("games.tournaments.group.MOST_PLAYERS", 3)
    tournament, organiser, _people = tournament_of(2)
    wide = tournament.code.translate({ord("0") + n: ord("０") + n for n in range(10)})
    late, data = visitor(), {"code": f" {wide[:3]}-{wide[3:]}", "name": "Cy"}
    assert "You are in" in visitor().post("/join/", data, follow=True).text
    assert "full, with 3 players" in late.post("/join/", data | {"name": "Di"}, follow=True).text
    assert (
        "at least four" in organiser.post(f"/tournament/{tournament.key}/start/", follow=True).text
    )
    guesses = [late.post("/join/", data | {"code": "1"}) for _ in range(limits.CODES.per_visitor)]
    assert [reply.status_code for reply in guesses[-2:]] == [400, 429]
    Tournament.objects.update(created_at=timezone.now() - timedelta(days=8))
    rounds.end_forgotten()
    assert Tournament.objects.get().code == ""


def test_it_can_belong_to_a_club_and_outlives_its_organiser():
    user, organiser = member()
    club, (_owner, *members) = club_of("Ada", "A", "B", owner=organiser)
    assert visitor().get(f"/tournaments/new/?club={club.key}").status_code == 403
    tournament, *_ = tournament_of(2, organiser=organiser, query=f"?club={club.key}")
    assert f"/tournament/{tournament.key}/" in members[0].get(f"/club/{club.key}/").text
    for client in members:
        entrant(tournament, "Member", client)
    act(organiser, tournament, "start")
    act(organiser, tournament, "pause")
    user.delete()
    finish_round(tournament)
    assert tournament.status == "between_rounds"
    assert {row.result.player for row in ClubResult.objects.all()} == set(map(guest, members))


@pytest.mark.django_db(transaction=True)
def test_two_processes_deal_a_round_once():
    tournament, *_ = started(5)
    finish_round(tournament)
    at_once(advance_tournaments, advance_tournaments, advance_tournaments)
    assert Table.objects.count() == 4


@pytest.mark.parametrize("ended", [False, True])
def test_a_round_is_all_or_nothing_wherever_its_dealing_stops(ended):
    """Each step commits by itself, so stopping between two is what a crash leaves."""
    tournament, organiser, people = tournament_of(9)
    with locking.editing(tournament.key) as planned:
        rounds.start(planned)
    for _ in range(3):
        with locking.editing(tournament.key) as planned:
            dealing.step(planned)
        assert not any(table_of(client, tournament) for client in people)
        assert not Seat.objects.exclude(player=None).exists()
    if ended:
        act(organiser, tournament, "end")
    advance_tournaments()
    assert Table.objects.count() == (0 if ended else 3)
    assert {bool(table_of(client, tournament)) for client in people} == {not ended}


def test_no_transaction_of_a_deal_grows_with_the_tournament():
    def longest_step(players):
        tournament, *_ = tournament_of(players)
        with locking.editing(tournament.key) as planned:
            rounds.start(planned)
        lengths = []
        while planned.plan:
            with CaptureQueriesContext(connection) as made, locking.editing(planned.key) as planned:
                dealing.step(planned)
            lengths.append(len(made))
        return max(lengths)

    assert longest_step(24) == longest_step(4)


@pytest.mark.thorough
def test_a_server_killed_while_dealing_finishes_the_deal(own_server, remote):
    server = own_server.start()
    teacher = remote(server=server)
    url = teacher.send("/tournaments/new/", rounds=2, timer=20, preset="standard").headers[
        "location"
    ]
    url = url.removesuffix("screen/")
    for number in range(40):
        remote(server=server).send(url, name=f"P{number}")
    with ThreadPoolExecutor() as pool:
        pool.submit(teacher.send, f"{url}start/")
        eventually(lambda: server.sql("SELECT id FROM games_table"))
        server.stop()
    seated = "SELECT id FROM games_seat WHERE player_id IS NOT NULL"
    assert len(server.sql(seated)) in (0, 40)
    server.start()
    eventually(lambda: len(server.sql(seated)) == 40)
    assert len(server.sql("SELECT id FROM games_table")) == 10
