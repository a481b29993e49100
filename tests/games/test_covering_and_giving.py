"""Pai Qi, Ristiseiska and Sjuan, wherever a game goes from the table."""

import csv
import io
import random
import re
from itertools import count

import pytest
from django.test import Client

from games import tables
from games.live import answers
from games.live.runner import decide
from games.models import Move, Result, Sitting, Standing, Table, WeekAttempt, WeekDeal
from games.replays import finding, preview
from games.set_deals import marks
from games.tables import play
from games.tournaments import rounds
from rules_engine import Game, MoveKind, Record, Rules, record
from rules_engine.moves import FACE_DOWN
from tests.accounts.people import member, sign_up
from tests.clock import advance_tournaments
from tests.friends import OPEN, Friend, gather
from tests.games.replays.test_replay import frames, uploaded
from tests.games.weekly.test_weekly import begin
from tests.quick import finish_game
from tests.tables import guest, play_until, solo, soup
from tests.together import club_game, club_of, finish_round, tournament_of, visitor

pytestmark = pytest.mark.django_db
each_preset = pytest.mark.parametrize("preset", ["pai_qi", "ristiseiska", "sjuan"])


def random_game(preset, seed=1):
    rng = random.Random(seed)
    game = Game.deal(Rules.preset(preset), 4, rng)
    while not game.is_over:
        game = game.play(rng.choice(game.legal_moves()))
    return game


def as_shown(preset, points):
    return -points if preset == "pai_qi" else points


@pytest.mark.parametrize("preset", ["pai_qi", "sjuan"])
@pytest.mark.parametrize("query", [{"seat": 0}, {"seat": 3}, {"hands": "open"}], ids=str)
def test_a_replay_names_the_face_down_cards_that_its_sight_saw(client, preset, query):
    game = random_game(preset)
    key = uploaded(game)
    listed = soup(client.get(f"/replay/{key}/", query)).select("#moves li")
    shown, seen = frames(client, key, **query), set()
    for number, turn in enumerate(game.history, 1):
        if turn.move.kind in FACE_DOWN:
            saw = "hands" in query or query["seat"] in (turn.seat, turn.given_to)
            card, frame = turn.move.card, shown[number]
            assert (card.label in listed[number].text) == saw
            assert (card.label in frame.select_one("#caption").text) == saw
            assert (f":{card}" in frame.div["data-moment"]) == saw
            seen.add(saw)
    assert shown[0].select_one("#caption").text.strip() == "The deal. Press › to step on."
    assert seen == ({True} if "hands" in query else {True, False})


def test_a_stop_with_a_card_to_play_is_marked_with_all_hands_open(client):
    game = random_game("sjuan")
    key = uploaded(game)
    positions = finding.find(key).positions
    chosen = [
        number
        for number, turn in enumerate(game.history, 1)
        if turn.move.kind is MoveKind.STOP and positions[number - 1].view(turn.seat).plays
    ]
    marked = soup(client.get(f"/replay/{key}/?hands=open")).select("#moves a:has(.chosen)")
    assert [int(link["data-move"]) for link in marked] == chosen != []
    assert not soup(client.get(f"/replay/{key}/")).select("#moves .chosen")


def test_a_shared_link_names_every_winner():
    games = (random_game("pai_qi", seed) for seed in count())
    game = next(game for game in games if game.places.count(1) == 2)
    summary = preview.summary(finding.find(finding.store(Record(game, tuple("WXYZ")))))
    assert re.findall("[W-Z]", summary.headline) == [
        name for name, place in zip("WXYZ", game.places, strict=True) if place == 1
    ]
    assert [int(row.points) for row in summary.rows] == sorted(-each for each in game.points)


@each_preset
def test_the_record_the_file_and_the_upload(client, preset):
    me = guest(client)
    finish_game(solo(me).key)
    deal = finish_game(solo(me, Rules.preset(preset)).key).deal
    points = as_shown(preset, deal.game.points[0])
    page = soup(client.get(f"/history/?rules={preset}"))
    assert page.select_one(".figures dd").text == "1"
    assert re.search(rf"\b{points} {'penalty ' * (preset == 'pai_qi')}point", page.main.text)
    (row,) = csv.DictReader(io.StringIO(client.get(f"/history/export.csv?rules={preset}").text))
    assert row["Rules"].lower().replace(" ", "_").startswith(preset)
    assert (row["Place"], row["Points"]) == (str(deal.game.places[0]), str(points))

    downloaded = client.get(f"/replay/{deal.replay_key}/record.json").text
    assert record.read(downloaded).game == deal.game
    key = client.post("/replay/", {"text": downloaded}).url.split("/")[2]
    assert client.get(f"/replay/{key}/record.json").text == downloaded
    assert client.get(f"/replay/{key}/preview.png").status_code == 200


@each_preset
def test_the_data_download_of_an_unfinished_game_has_no_face_down_card(client, preset):
    key = solo(guest(client), Rules.preset(preset)).key
    deal = play_until(key, lambda t: any(m.kind in FACE_DOWN for m in t.deal.game.moves)).deal
    sign_up(client)
    (game,) = client.get("/accounts/data/").json()["games"]
    assert game["moves"] == [*map(str, deal.game.moves[:-1]), deal.game.moves[-1].kind]
    assert client.get(f"/replay/{deal.replay_key}/record.json").status_code == 404
    assert client.get("/").status_code == 200


@each_preset
def test_a_club_plays_it_as_its_usual_table(preset):
    club, clients = club_of("Mio", "Ann", preset=preset)
    game = club_game(club, clients, cpus=2).deal.game
    assert game.rules == Rules.preset(preset)
    mio, ann = game.places[:2]
    ahead = [60 * (2 * (mio < ann) + (mio == ann)), 60 * (2 * (ann < mio) + (mio == ann))]
    rows = Standing.objects.order_by("member").values_list("games", "shares")
    assert list(rows) == [(1, ahead[0]), (1, ahead[1])]
    assert clients[1].get(f"/club/{club.key}/").status_code == 200
    settings = soup(clients[0].get(f"/club/{club.key}/settings/"))
    assert settings.select_one("[name=preset][checked]")["value"] == preset


def play_set_deal(key):
    """As the runner would. The person makes their first legal move."""
    table = tables.current(key)
    while table.is_playing:
        view = table.deal.game.view(table.deal.game.turn)
        move, by = view.legal_moves()[0], Move.By.PERSON
        if not table.to_move.is_person:
            move, by = decide(view, "normal", table.cpu_seed), Move.By.CPU
        table = play.computer_moves(table, move, by)
    return table.deal


@each_preset
def test_a_deal_of_the_week_answers_the_same_play_alike(preset):
    club, (mio, ann, bo) = club_of("Mio", "Ann", "Bo", preset=preset)
    first = play_set_deal(begin(club, mio))
    beside = f"/club/{club.key}/week/beside/{WeekAttempt.objects.get().pk}/"
    assert {ann.get(way).status_code for way in (beside, f"/replay/{first.replay_key}/")} == {403}
    sign_up(mio)
    assert "moves" not in mio.get("/accounts/data/").json()["games"][0]
    assert play_set_deal(begin(club, ann)).game == first.game
    assert "the same moves throughout" in ann.get(beside).text

    marks.work_out(marks.Unmarked(WeekDeal, WeekDeal.objects.first().pk, first.game.rules, "easy"))
    page = soup(bo.get(f"/club/{club.key}/week/"))
    totals = [row.select("td")[-1].text for row in page.select("tbody tr:has(bdi)")[-2:]]
    assert totals == [str(as_shown(preset, first.game.points[0]))] * 2
    mark = WeekDeal.objects.exclude(mark_points=None).get().mark_points
    assert page.select("#mark td")[1].text == str(as_shown(preset, mark))


@pytest.mark.parametrize("preset", ["pai_qi", "sjuan"])
def test_a_set_deals_answer_does_not_depend_on_a_card_that_the_cpu_did_not_see(preset):
    compared = 0
    for game in finding.find(uploaded(random_game(preset))).positions:
        options = [move for move in game.legal_moves() if move.kind in FACE_DOWN]
        views = [after.view(after.turn) for after in map(game.play, options[:2])]
        if len(views) == 2 and views[0].history[-1].move.card is None:
            move = decide(views[0], "normal", "secret")
            assert decide(views[1], "normal", "secret") == move
            answers.settle(views[0], "normal", "secret", move)
            assert answers.given(views[1], "normal", "secret") == move
            compared += 1
    assert compared


@each_preset
def test_a_tournament_compares_those_who_held_the_same_cards(preset):
    tournament, organiser, clients = tournament_of(8, rounds=1, preset=preset)
    organiser.post(f"/tournament/{tournament.key}/start/")
    advance_tournaments()
    finish_round(tournament)
    assert tournament.has_ended
    games = {row.pk: row.game for row in Table.objects.all()}
    for sitting in Sitting.objects.all():
        (other,) = (game for pk, game in games.items() if pk != sitting.table_id)
        mine, theirs = (game.points[sitting.position] for game in (games[sitting.table_id], other))
        assert Rules(**other.rules) == Rules.preset(preset)
        assert sitting.score == 100 * (mine > theirs) + 50 * (mine == theirs)
    assert "Round 1" in clients[0].get(f"/tournament/{tournament.key}/").text


def test_someone_who_leaves_a_round_of_pai_qi_scores_nothing_and_the_rest_go_on():
    tournament, organiser, clients = tournament_of(4, rounds=1, preset="pai_qi")
    organiser.post(f"/tournament/{tournament.key}/start/")
    advance_tournaments()
    (key,) = rounds.keys_in_play(tournament)
    play_until(key, lambda table: len(table.deal.game.history) == 44)
    screen = soup(organiser.get(f"/tournament/{tournament.key}/screen/"))
    assert screen.select_one("#tables progress")["value"] == "44"
    clients[0].post(f"/table/{key}/leave/")
    finish_round(tournament)
    left, *rest = Sitting.objects.order_by("entrant")
    assert (left.score, left.working["why"]) == (0, "left")
    places = tables.current(key).deal.game.places
    assert [each.working["place"] for each in rest] == [places[each.position] for each in rest]


@each_preset
def test_a_stranger_joins_it_from_play_online(preset):
    (host,) = gather("Mio", cpus=1, preset=preset, listed="on")
    assert preset[:3].title() in soup(visitor().get("/online/")).main.text
    assert Friend(host.key).post("join").status_code == 200
    host.post("start")
    game = finish_game(host.key, Move.By.PERSON).deal.game
    assert (game.rules, game.players) == (Rules.preset(preset), 3)
    results = Result.objects.values_list("position", "place", "preset")
    assert [(game.places[seat], preset) for seat, *_rest in results] == [r[1:] for r in results]
    assert len(results) == 2


@each_preset
def test_it_is_never_rated(preset):
    client, rated = member("mio")[1], {"preset": preset, "rated": "on"}
    assert preset in soup(client.get("/open/")).select_one(".rated-field")["data-not-for"].split()
    for path, fields in ("/", {"players": 4, "level": "normal"}), ("/open/", OPEN | {"name": "M"}):
        assert "can’t be rated" in client.post(path, fields | rated).text
    url = client.post("/open/", OPEN | {"name": "Mio", "rated": "on"}).url
    assert "can’t be rated" in client.post(f"{url}setup/", OPEN | rated, follow=True).text
    assert Table.objects.get().rules == Rules().as_dict()
    solo(guest(Client()), Rules.preset(preset), rated=True)
    assert not Result.objects.filter(rated=True).exists()


def test_leaving_pai_qi_with_an_empty_hand_abandons_nothing():
    friends = gather("Ann", "Bo", "Cy", "Di", start=True, preset="pai_qi")
    table = play_until(friends[0].key, lambda table: not all(table.deal.game.hands))
    position = table.deal.game.hands.index(frozenset())
    friends[["Ann", "Bo", "Cy", "Di"].index(table.seats[position].name)].post("leave")
    places = finish_game(table.key, Move.By.PERSON).deal.game.places
    result = Result.objects.get(position=position)
    assert (result.abandoned, result.place) == (False, places[position])
