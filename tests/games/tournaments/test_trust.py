"""What a teacher relies on."""

import pytest
from django.utils import timezone

from games import tables
from games.capacity.limits import CODES
from games.history.selection import Selection
from games.history.tally import tally
from games.live import presence
from games.models import Move, Result, Seat, Sitting, Tournament
from games.tournaments import rounds
from tests.clock import advance_tournaments
from tests.quick import finish_game
from tests.tables import guest, soup
from tests.together import club_of, entrant, finish_round, tournament_of, visitor

pytestmark = pytest.mark.django_db


def begun(players, **options):
    tournament, organiser, clients = tournament_of(players, **options)
    organiser.post(f"/tournament/{tournament.key}/start/")
    return tournament, organiser, clients


def says(client, url):
    return " ".join(soup(client.get(url)).text.split())


def test_the_last_table_is_scored_by_place_when_the_others_were_abandoned():
    tournament, _, clients = begun(8)
    abandoned, last = rounds.keys_in_play(tournament)
    for client in clients:
        client.post(f"/table/{abandoned}/leave/")
    finish_round(tournament)
    scores = Sitting.objects.filter(table__key=last).values_list("score", flat=True)
    assert sorted(scores) == [0, 33, 67, 100]


def test_every_page_calls_a_player_to_their_table():
    tournament, organiser, (pupil, *_) = begun(4, rounds=1)
    table = f"/table/{rounds.keys_in_play(tournament)[0]}/"
    assert soup(pupil.get("/rules/")).select_one("#call a")["href"] == table
    assert table in pupil.get("/tournaments/call/?at=/rules/").text
    assert not soup(pupil.get(table)).select("#call a")
    assert not soup(organiser.get("/rules/")).select("#call")


def test_someone_who_was_away_is_told_why_and_whether_they_have_a_seat():
    tournament, _, (pupil, *_) = begun(4, rounds=3)
    url = f"/tournament/{tournament.key}/"
    finish_game(rounds.keys_in_play(tournament)[0], Move.By.COVER)
    advance_tournaments()
    text = says(pupil, url)
    for words in (
        "Round 1 of 3 · Next round in",
        "Round 1: 0 You were away",
        "a seat in the next round",
    ):
        assert words in text


def test_the_projector_shows_who_sits_where_and_why_it_is_paused():
    tournament, organiser, _ = begun(5)
    url = f"/tournament/{tournament.key}/"
    page = soup(organiser.get(f"{url}screen/"))
    shown = page.select("#tables li")
    assert [[name.contents[0] for name in item.select("bdi")] for item in shown] == [
        [seat.name for seat in tables.current(key).people]
        for key in rounds.keys_in_play(tournament)
    ]
    organiser.post(f"{url}pause/")
    assert "Paused by the organiser" in says(organiser, f"{url}screen/")
    organiser.post(f"{url}resume/")
    for key in rounds.keys_in_play(tournament):
        finish_game(key, Move.By.COVER)
    advance_tournaments()
    tournament.entrants.update(status="away")
    Tournament.objects.update(next_round_at=timezone.now())
    advance_tournaments()
    assert "because nobody was here" in says(organiser, f"{url}screen/")


def test_closed_entry_stops_the_inviting():
    tournament, organiser, _ = tournament_of(1)
    url, late = f"/tournament/{tournament.key}/", visitor()
    organiser.post(f"{url}entry/", {"entry": "closed"})
    assert soup(organiser.get(f"{url}screen/")).select("[data-closed]")
    assert "on another device?" in late.get(url).text
    assert "closed entry" in late.post(url, {"name": "Late"}, follow=True).text
    organiser.post(f"{url}entry/", {"entry": "open"})
    entrant(tournament, "Late", late)
    assert tournament.entrants.count() == 2


def test_wrong_guesses_lock_out_only_guessers(settings):
    settings.SEVENS_LIMIT_FACTOR = 5 / CODES.per_address
    tournament, organiser, _ = tournament_of(0)
    organiser.get(f"/tournament/{tournament.key}/screen/")
    pest, right = visitor(), {"code": tournament.code, "name": "Ann"}
    for address in "127.0.0.1", "10.0.0.9":
        for _ in range(6):
            reply = visitor().post("/join/", {"code": "1", "name": "X"}, REMOTE_ADDR=address)
        assert reply.status_code == 429
    assert pest.post("/join/", right, REMOTE_ADDR="10.0.0.9").status_code == 429
    assert visitor().post("/join/", right).status_code == 302


def test_end_now_costs_no_streak_and_the_tournament_can_be_found_again():
    tournament, organiser, (pupil, *_) = begun(4)
    organiser.post(f"/tournament/{tournament.key}/end/")
    assert Result.objects.get(player=guest(pupil)).abandoned
    assert not tally(Selection(guest(pupil).pk, {})).overall.run
    for client in organiser, pupil:
        assert f"/tournament/{tournament.key}/standings.csv" in client.get("/tournaments/").text
    assert tournament.key not in visitor().get("/tournaments/").text


def test_a_deserted_table_slows_down_when_someone_returns():
    tournament, _, (pupil, *_) = begun(4)
    (key,) = rounds.keys_in_play(tournament)
    with tables.editing(key) as table:
        tables.update(table, skipping=True)
    assert not presence.heard_from(tables.current(key), guest(pupil).identity).skipping


def test_no_page_offers_a_replay_that_it_would_refuse():
    club, members = club_of(*"ABCDEFGH")
    tournament, _, _ = tournament_of(0, organiser=members[0], query=f"?club={club.key}")
    for name, member in zip("ABCDEFGH", members, strict=True):
        entrant(tournament, name, member)
    members[0].post(f"/tournament/{tournament.key}/start/")
    finish_game(Seat.objects.get(name="A").table.key, Move.By.PERSON)
    pages = "/history/", f"/club/{club.key}/"

    def offers():
        return [">Replay</a>" in members[0].get(url).text for url in pages]

    assert offers() == [False, False]
    finish_round(tournament)
    assert offers() == [True, True]
