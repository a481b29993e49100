import threading
from datetime import timedelta
from functools import partial
from itertools import groupby

import pytest
from django.utils import timezone

from games.capacity.fair_pool import Visitor
from games.coach import review_queue, reviews
from games.models import Review
from games.replays import finding
from rules_engine import Record
from rules_engine import review as engine
from tests.coach import Figures, finish_review, first_is_best, stand_in, stored_accuracy
from tests.replays import endless_passing, finished
from tests.tables import HTMX, finish_game, guest, solo, soup

pytestmark = pytest.mark.django_db

GAME = finished(seed=3)
TURNS = engine.turns(GAME, 1)
ERRORS = [len(view.history) + 1 for view, move in TURNS if move != view.legal_moves()[0]]
JSON = {"Accept": "application/json"}


@pytest.fixture(autouse=True)
def _quick_search(monkeypatch):
    stand_in(monkeypatch)


@pytest.fixture
def url():
    return f"/replay/{finding.store(Record(GAME))}/"


@pytest.fixture
def poll(client, url, monkeypatch, django_capture_on_commit_callbacks):
    """Asks how far seat 1's review is, and then does the work that this set going."""
    monkeypatch.setattr(reviews._queue, "add", lambda key, job, visitor: list(iter(job, False)))

    def ask():
        with django_capture_on_commit_callbacks(execute=True):
            return client.get(f"{url}review/", {"seat": 1}).json()

    return ask


def start(client, url, seat=1):
    return client.post(f"{url}review/", {"seat": seat}, headers=JSON)


def test_only_a_post_starts_it_and_it_is_stored_once(client, url, poll, monkeypatch):
    client.get(url)
    client.get(f"{url}frames/")
    assert poll() == {}
    assert not Review.objects.exists()

    assert start(client, url).json() == poll() == {"judged": 0, "turns": len(TURNS)}
    stand_in(monkeypatch, None)
    assert start(client, url).json() == poll() == {"judged": len(TURNS), "turns": len(TURNS)}
    assert Review.objects.count() == 1


@pytest.mark.parametrize("seat", ["", "4", "-1", "x", "١"])
def test_a_seat_that_is_not_there(client, url, seat):
    assert start(client, url, seat).status_code == 400


def test_an_unfinished_game_has_no_review(client):
    assert start(client, f"/replay/{solo(guest(client)).deal.replay_key}/").status_code == 404


def test_after_a_crash_it_waits_out_the_lease_and_carries_on(client, url, poll, monkeypatch):
    class Crash(BaseException):
        pass

    seen = []

    def crash_at_the_fourth(view, *_):
        if view == TURNS[3][0]:
            raise Crash
        return first_is_best(view)

    start(client, url)
    stand_in(monkeypatch, crash_at_the_fourth)
    with pytest.raises(Crash):
        poll()
    stand_in(monkeypatch, lambda view, *_: seen.append(view) or first_is_best(view))
    Review.objects.update(leased_until=timezone.now() + 2 * reviews.LEASE)
    finish_review(Review.objects.get().pk, GAME)
    assert poll()["judged"] == 3
    assert seen == []

    Review.objects.update(leased_until=timezone.now())
    poll()
    assert seen[0] == TURNS[3][0]
    assert reviews.findings(Review.objects.get(), GAME) == engine.review(GAME, 1)


def test_a_worker_that_was_overtaken_writes_nothing(client, url, poll, monkeypatch):
    start(client, url)
    stand_in(monkeypatch, lambda view, *_: Review.objects.update(judged=2) and first_is_best(view))
    poll()
    assert Review.objects.values_list("judged", "verdicts").get() == (2, [])


def test_a_failed_review_can_be_asked_for_again(client, url, poll, monkeypatch):
    start(client, url)
    stand_in(monkeypatch, None)
    poll()
    assert poll() == {}


def test_an_older_format_is_worked_out_again(client, url, poll, monkeypatch):
    start(client, url)
    poll()
    monkeypatch.setattr(engine, "FORMAT", engine.FORMAT + 1)
    assert poll() == {}
    assert start(client, url).json()["judged"] == 0


def test_the_page_shows_it_for_that_seat_only(client, url, poll):
    started = client.post(f"{url}review/", {"seat": 1, "move": 7})
    assert started.url == f"{url}?move=7&seat=1"
    assert soup(client.get(started.url)).select("#reviewing:not([hidden]) progress")
    poll()

    number = ERRORS[0]
    view = next(view for view, _ in TURNS if len(view.history) == number - 1)
    page = soup(client.get(url, {"seat": 1, "move": number - 1}))
    assert page.select_one("#caption a")["href"] == f"{url}find/{number}/"
    assert not page.select(".better, .note, [data-shade], .odds")  # Try from here starts here
    after = soup(client.get(url, {"seat": 1, "move": number}))
    assert "was a blunder." in after.select_one("#why").text
    assert after.select_one("#layout .better")["data-spot"] == str(view.plays[0])
    assert len(after.select("#choice tr:has(td)")) == len(view.legal_moves())
    stakes = [[cell.text for cell in row.select("td")] for row in after.select("#why tr:has(td)")]
    assert stakes == [["7%", "10%", "0.20"], ["33%", "10%", "1.00"]]
    assert [int(a["data-move"]) for a in page.select("#moves a:has(.blunder)")] == ERRORS
    assert len(page.select("#graph .dot")) == len(ERRORS)
    assert page.select_one("#next-mistake")["value"] == str(ERRORS[1] - 1)
    worth, lost, luck, scored = (
        float(d.text.replace("−", "-")) for d in page.select("#details dd")
    )
    assert worth + lost + luck == pytest.approx(scored) == GAME.points[1]

    other = soup(client.get(url, {"seat": 0, "move": number - 1}))
    assert other.select("#start-review:not([hidden])")
    assert not other.select(".better, .note, #graph")


def test_the_accuracy_of_a_played_game(client):
    deal = finish_game(solo(guest(client)).key).deal
    start(client, f"/replay/{deal.replay_key}/", seat=0)
    assert stored_accuracy(deal.id, 0) is None
    finish_review(Review.objects.get().pk, deal.game)
    assert stored_accuracy(deal.id, 0) == engine.review(deal.game, 0).accuracy
    assert stored_accuracy(deal.id, 1) is None


def test_the_queue_runs_each_job_once_in_order_and_is_bounded(monkeypatch):
    monkeypatch.setattr(review_queue, "MOST_FOR_A_BROWSER", 3)
    queue, ran = review_queue.ReviewQueue(), []
    go, done = threading.Event(), threading.Event()
    queue.add(1, lambda: go.wait() and 1 / 0)
    queue.add(2, lambda: ran.append(2))
    queue.add(2, lambda: ran.append("again"))
    queue.add(3, done.set)
    queue.add(4, lambda: ran.append("no room"))
    assert list(queue._asked_by) == [1, 2, 3]
    go.set()
    assert done.wait(60)
    assert ran == [2]


def test_reviews_finish_in_turn_and_a_very_long_one_makes_way():
    queue, ran = review_queue.ReviewQueue(), []
    go, done = threading.Event(), threading.Event()

    def turns(name, count, then=lambda: None):
        go.wait()
        for _ in range(count):
            ran.append(name)
            yield True
        then()

    for key, (name, count, then) in enumerate(
        [("long", 99, done.set), ("b", 3, int), ("c", 3, int)]
    ):
        queue.add(key, partial(next, turns(name, count, then), False), Visitor(name, name))
    assert queue.ahead_of(2) == 2
    go.set()
    assert done.wait(60)
    assert [name for name, _ in groupby(ran)] == ["long", "b", "c", "long"]


def test_someone_far_back_is_told_so_and_asks_seldom(client, monkeypatch):
    key = finish_game(solo(guest(client)).key).key
    monkeypatch.setattr(reviews._queue, "ahead_of", lambda key: 30)
    line = soup(client.post(f"/table/{key}/review/", {"asked": "yes"}, headers=HTMX)).p
    assert line.text.strip() == "Waiting for 30 other reviews…"
    assert line["hx-trigger"] == "every 20000ms"


def test_a_very_long_game_gets_no_more_work_in_all_than_a_long_one(monkeypatch):
    game, efforts = endless_passing(), []
    stand_in(monkeypatch, lambda view, _, effort: efforts.append(effort) or first_is_best(view))
    engine.review(game, 0)
    assert len(game.history) > 2.5 * engine.LONG_GAME
    assert max(efforts) * len(game.history) ** 2 <= engine.SECOND_EFFORT * engine.LONG_GAME**2 + 1
    assert engine.care_for(GAME) == 1


def test_a_lease_from_before_the_clock_was_set_back_has_run_out(client, url, poll):
    start(client, url)
    Review.objects.update(leased_until=timezone.now() + timedelta(hours=1))
    poll()
    assert Review.objects.get().is_ready


def test_htmx_gets_the_progress_as_a_partial_and_an_event_when_it_is_ready(
    client, url, poll, monkeypatch
):
    monkeypatch.setattr("games.coach.views.is_warming_up", lambda: True)
    begun = client.post(f"{url}review/", {"seat": 1}, headers=HTMX)
    assert soup(begun).select_one("#reviewing[hx-get] progress")["max"] == str(len(TURNS))
    assert "Hard is getting ready" in begun.text
    assert "HX-Trigger" not in begun
    poll()
    assert "review:ready" in client.get(f"{url}review/?seat=1", headers=HTMX)["HX-Trigger"]
    assert "didn’t finish" in client.get(f"{url}review/?seat=2", headers=HTMX).text


def test_pass_has_its_figure_beside_the_cards(client, url, poll, monkeypatch):
    stand_in(monkeypatch, lambda view, *_: Figures(dict.fromkeys(view.legal_moves(), 1.5)))
    start(client, url)
    poll()
    view = next(view for view, _ in TURNS if view.plays and not view.pass_bar)
    page = soup(client.get(url, {"seat": 1, "move": len(view.history)}))
    assert len(page.select("#hand [data-card] .note")) == len(view.plays)
    assert page.select_one("#pass-note .note").text.endswith("50%")
