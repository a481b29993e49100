"""Watch Hard: played once, in the background, with a verdict and a way back."""

from datetime import timedelta
from itertools import islice

import pytest
from django.test import Client
from django.utils import timezone, translation

from games.coach import hard_games
from games.models import Game, HardGame, Upload
from games.replays import finding, uploaders
from games.words import ordinal
from rules_engine import Record
from tests.replays import finished
from tests.tables import HTMX, finish_game, guest, solo, soup

pytestmark = pytest.mark.django_db(transaction=True)

GAME = finished("joker")


@pytest.fixture(autouse=True)
def decisions(monkeypatch):
    """Stands in for the CPUs, and notes each move that was asked of them."""
    asked = []

    def decide(view, level, secret):
        asked.append((len(view.history), view.turn, level))
        return view.legal_moves()[0]

    monkeypatch.setattr(hard_games, "decide", decide)
    return asked


@pytest.fixture(autouse=True)
def jobs(monkeypatch):
    queued = []
    monkeypatch.setattr(hard_games._queue, "add", lambda key, job, visitor: queued.append(job))
    return queued


@pytest.fixture
def key():
    return finding.store(Record(GAME))


def work(job, rounds=None):
    return list(islice(iter(job, False), rounds))


def watch(client, key, jobs, seat=3):
    """Returns the key of Hard's replay."""
    waiting = client.post(f"/replay/{key}/hard/", {"seat": seat}).url
    work(jobs[-1])
    return client.get(waiting).url.split("/")[2]


def test_hard_plays_my_cards_against_the_same_moves_until_it_differs(client, key, jobs, decisions):
    hards = watch(client, key, jobs)
    game = finding.find(hards).game
    assert game.as_dealt() == GAME.as_dealt()
    parting = next(n for n, move in enumerate(game.moves) if move != GAME.moves[n])
    assert game.history[parting].seat == 3
    assert {(seat, level) for n, seat, level in decisions if n <= parting} == {(3, "hard")}

    for visitor in (client, Client()):
        page = soup(visitor.get(f"/replay/{hards}/?move=9&seat=1"))
        assert page.select_one("#origin span span").text == (
            f"With these cards Hard comes {ordinal(game.places[3])}. "
            f"In the real game this seat came {ordinal(GAME.places[3])}."
        )
        assert page.select_one("#origin")["href"] == f"/replay/{key}/?move={parting}&seat=3"
        assert not page.select(".message")


def test_hard_is_named_in_each_readers_language(client, key, jobs):
    hards = watch(client, key, jobs)
    for language, name in ("en", "Hard"), ("ja", "つよい"):
        with translation.override(language):
            assert finding.find(hards).labels[3] == name


def test_it_is_played_once_and_never_in_a_request(client, key, jobs, decisions):
    url = f"/replay/{key}/hard/"
    for visitor in (client, Client()):
        assert visitor.post(url, {"seat": 3}).url == f"{url}?seat=3"
    assert not decisions
    first, second = jobs
    work(first, 1)
    assert not work(second)
    work(first)
    assert len(decisions) == len(set(decisions))
    assert len({client.post(url, {"seat": 3}).url for _ in range(3)}) == 1
    assert (len(jobs), HardGame.objects.count(), Upload.objects.count()) == (2, 1, 2)


def test_the_page_shows_progress_and_resumes_a_game_that_was_left(client, key, jobs, decisions):
    url = client.post(f"/replay/{key}/hard/", {"seat": 3}).url
    assert soup(client.get(url)).progress["value"] == "0"
    stalled = jobs[0]
    work(stalled, 4)
    jobs.clear()
    bar = soup(client.get(url, headers=HTMX)).progress
    assert 0 < int(bar["value"]) < int(bar["max"])
    assert not jobs

    HardGame.objects.update(leased_until=timezone.now() - timedelta(seconds=1))
    client.get(url, headers=HTMX)
    work(*jobs)
    assert len(decisions) == len(set(decisions))
    assert not work(stalled)
    assert Upload.objects.count() == 2
    assert client.get(url, headers=HTMX).headers["HX-Refresh"] == "true"


def test_a_game_that_fails_says_so_and_can_be_asked_for_again(client, key, jobs, monkeypatch):
    url = client.post(f"/replay/{key}/hard/", {"seat": 3}).url
    with monkeypatch.context() as broken:
        broken.setattr(hard_games, "decide", None)
        work(*jobs)
    assert client.get(url, headers=HTMX).headers["HX-Refresh"] == "true"
    assert soup(client.get(url)).select_one("#hard-plays form button")["value"] == "3"
    assert finding.find(watch(client, key, jobs))


def test_hards_own_game_is_not_copied_again(client, key, jobs):
    hards = watch(client, key, jobs)
    assert client.post(f"/replay/{hards}/hard/", {"seat": 3}).url.split("/")[2] == hards
    assert client.post(f"/replay/{hards}/hard/", {"seat": 1}).url == f"/replay/{key}/hard/?seat=1"


def test_it_goes_with_the_real_game_or_upload(client, key, jobs):
    played = finish_game(solo(guest(client)).key).deal.replay_key
    for real in (played, key):
        page = soup(client.get(f"/replay/{watch(client, real, jobs)}/"))
        assert real in page.select_one("#origin")["href"]
    Game.objects.all().delete()
    uploaders.withdraw(Upload.objects.filter(replay_key=key))
    assert not Upload.objects.exists()
    assert not HardGame.objects.exists()


def test_deleting_hards_game_leaves_the_real_one(client, key, jobs):
    uploaders.withdraw(Upload.objects.filter(replay_key=watch(client, key, jobs)))
    assert Upload.objects.get().replay_key == key
    assert finding.find(watch(client, key, jobs))


def test_a_copy_with_no_link_to_the_real_game_still_opens(client):
    page = soup(client.get(f"/replay/{finding.store(Record(GAME), is_by_hard=True)}/"))
    assert page.select("#layout")
    assert not page.select("#origin")


@pytest.mark.parametrize("seat", ["", "4", "-1", "x"])
def test_a_seat_that_is_not_there_is_refused(client, key, seat):
    assert client.post(f"/replay/{key}/hard/", {"seat": seat}).status_code == 400
    assert client.get(f"/replay/{key}/hard/", {"seat": seat}).status_code == 400
    assert not HardGame.objects.exists()


def test_an_unreviewed_replay_offers_it_and_says_that_spots_can_be_tapped(client, key):
    page = soup(client.get(f"/replay/{key}/"))
    assert page.select_one("#coach #offer-hard")["formaction"] == f"/replay/{key}/hard/"
    assert "tap an empty spot" in page.select_one("#caption").text
    at_the_end = client.get(f"/replay/{key}/whose/{len(GAME.moves)}/0/?card=SA")
    assert "The game is over" in soup(at_the_end).select_one("#whose").text
