"""Climbing: a kyu is won, a dan is earned, and nobody goes down."""

import random
from itertools import count

import pytest
from django.db import transaction

from accounts.models import Player
from games import tables
from games.coach import reviews
from games.models import Game, Move, Promotion, Review, Table
from games.puzzles import ladder
from games.ranks import dans
from games.ranks.ideas import IDEAS
from games.words.characters import NAMES
from rules_engine import review
from rules_engine.ranks import RANKS
from tests.accounts.people import log_in, sign_up
from tests.friends import gather
from tests.quick import finish_game
from tests.tables import HTMX, guest, soup, to_a_persons_turn
from tests.together import visitor

pytestmark = pytest.mark.django_db
FIRST_DAN = RANKS[10]


def start(client):
    return client.post("/ranks/").url.split("/")[2]


def play_game(client, key, place):
    """Deals and plays until the player comes first, or last."""
    for seed in count():
        with transaction.atomic():
            if not tables.current(key).is_playing:
                client.post(f"/table/{key}/next/")
            with tables.editing(key) as table:
                dealt = table.deal.game.deal(table.rules, len(table.seats), random.Random(seed))
                Game.objects.filter(pk=table.deal.id).update(
                    hands=dealt.dealt_as_text, replay_key=f"k{table.deal.id}-{seed}"
                )
            places = finish_game(key, Move.By.PERSON, seed).deal.game.places
            if places[0] == (1 if place == "first" else len(places)):
                return
            transaction.set_rollback(True)


def play_match(client, place="first"):
    key = start(client)
    for _ in range(tables.current(key).length):
        play_game(client, key, place)
    return key


def outcome(client, key):
    return soup(client.get(f"/table/{key}/rank/"))


def at_rank(client, number):
    Player.objects.filter(pk=guest(client).pk).update(rank=number)


def test_a_win_goes_up_once_and_a_loss_tries_again_with_new_deals(client):
    assert "first rank" in soup(client.get("/")).select_one("#rank-line").text
    assert not Player.objects.exists()
    lost = play_match(client, "last")
    assert "Win a match for 10 kyu" in outcome(client, lost).text
    assert "Try again" in soup(client.get(f"/table/{lost}/")).select_one("#to-ranks").text
    assert client.post(f"/table/{lost}/next/", headers=HTMX).status_code == 403

    won = play_match(client)
    assert won != lost
    assert "You are now 10 kyu" in outcome(client, won).select_one("#promotion").text
    for page in "/", "/history/":
        line = soup(client.get(page)).select_one("#rank-line").text
        assert "You are 10 kyu" in line
        assert "9 kyu" in line
    play_match(client, "last")
    assert (guest(client).rank, Promotion.objects.count()) == (1, 1)
    assert visitor().get(f"/table/{won}/rank/").status_code == 403


def test_start_leads_back_to_an_unfinished_match(client):
    key = start(client)
    finish_game(key)
    assert start(client) == key
    assert soup(client.get("/ranks/")).select_one("#next-rank button").text.strip() == "Continue"
    client.post(f"/table/{key}/leave/")
    assert start(client) != key


@pytest.mark.parametrize("rank", RANKS, ids=lambda rank: str(rank.number))
def test_each_rank_deals_its_table_and_tells_its_idea(client, rank):
    at_rank(client, rank.number - 1)
    page = soup(client.get("/ranks/"))
    names = [str(NAMES[rival]) for rival in rank.rivals]
    assert [name.text for name in page.select("#next-rank .rivals b")] == names
    assert bool(page.select("#idea")) == bool(rank.kyu)
    table = to_a_persons_turn(start(client))
    assert (table.rules, table.length, table.labels[1:]) == (rank.rules, rank.length, names)
    has_hints = rank.number <= 3
    assert bool(soup(client.get(f"/table/{table.key}/")).select("#hint")) == has_hints
    if not has_hints:
        assert (
            client.post(f"/table/{table.key}/hint/", {"version": table.version}).status_code == 403
        )


@pytest.mark.parametrize("key", IDEAS)
def test_each_idea_has_its_tip_and_puzzles(client, key):
    idea = IDEAS[key]
    assert soup(client.get("/strategy/")).select_one(f"section#{idea.tip}")
    assert ladder.untried(ladder.standing_of(None), ladder.Choice(**idea.puzzles))


def test_the_score_against_each_rival_and_their_names_everywhere(client):
    key = start(client)
    play_game(client, key, "first"), play_game(client, key, "last"), play_game(client, key, "first")
    assert {each.text.split()[-1] for each in soup(client.get("/ranks/")).select(".versus")} == {
        "2–1"
    }
    replay, name = tables.current(key).deal.replay_key, str(NAMES[RANKS[0].rivals[0]])
    for page in "/history/", f"/replay/{replay}/", f"/replay/{replay}/record.json":
        assert name in client.get(page).text
        assert "CPU1" not in client.get(page).text
    practice = client.post(f"/replay/{replay}/try/", {"move": 0, "seat": 0}).url.split("/")[2]
    assert tables.current(practice).seats[1].level == RANKS[0].rivals[0]


def test_a_guest_is_invited_once_and_the_rank_follows_them_into_an_account(client):
    assert outcome(client, play_match(client)).select_one("#keep-rank")
    assert not outcome(client, play_match(client)).select("#keep-rank")
    laptop = visitor()
    play_match(laptop), sign_up(laptop)
    unfinished = start(client)
    log_in(client)
    assert "You are 9 kyu" in laptop.get("/").text
    assert start(laptop) == unfinished
    assert [row["rank"] for row in laptop.get("/accounts/data/").json()["ranks"]] == [
        "10 kyu",
        "9 kyu",
    ]


def test_a_rank_shows_among_friends_but_not_to_strangers():
    for listed in "", "on":
        mio, ann = gather("Mio", "Ann", listed=listed)
        at_rank(mio.client, 12)
        mio.post("add-cpu")
        assert ("2 dan" in ann.page().text) == (not listed)
        mio.post("start")
        assert ("2 dan" in ann.page().text) == (not listed)


def reviewed_match(client, given_away):
    """Each game's review is stored as if it had found one loss."""
    key = play_match(client, "last")
    for game in Game.objects.filter(match__table__key=key):
        verdict = {"number": 1, "played": "pass", "points": [["pass", 0]], "mark": None}
        found = {
            "format": review.FORMAT,
            "turns": 1,
            "judged": 1,
            "verdicts": [verdict | {"loss": given_away / 5}],
        }
        row = Review.objects.update_or_create(game=game, seat=0, defaults=found)[0]
        reviews.finished.send(
            Review, row=row, findings=reviews.findings(row, tables.current(key).deal.game)
        )
    return key


def nearness(client):
    return " ".join(soup(client.get("/ranks/")).select_one("#nearness").text.split())


def test_a_dan_takes_three_careful_matches_in_a_row_whatever_their_places(client):
    at_rank(client, 10)
    whole = FIRST_DAN.allowance
    assert f"at most {whole:.2f} over your next 3 matches" in nearness(client)
    reviewed_match(client, 0.9 * whole), reviewed_match(client, 0.2 * whole)
    assert f"at most {0.8 * whole:.2f} over your next 2 matches" in nearness(client)
    reviewed_match(client, 0.3 * whole)
    assert f"gave away {1.4 * whole:.2f} points in your last 3" in nearness(client)
    assert f"at most {0.5 * whole:.2f} in your next match" in nearness(client)
    assert guest(client).rank == 10
    assert "You are now 1 dan" in outcome(client, reviewed_match(client, 0.45 * whole)).text
    assert "over your next 3 matches" in nearness(client)


def test_an_abandoned_match_starts_the_count_again(client):
    at_rank(client, 10)
    reviewed_match(client, 0), reviewed_match(client, 0)
    client.post(f"/table/{start(client)}/leave/")
    assert "abandoned match" in nearness(client)
    reviewed_match(client, 0), reviewed_match(client, 0)
    assert guest(client).rank == 10
    reviewed_match(client, 0)
    assert guest(client).rank == 11


def test_a_dan_waits_for_its_reviews_and_a_look_resumes_them(client):
    at_rank(client, 10)
    reviewed_match(client, 0), reviewed_match(client, 0)
    key = play_match(client, "last")
    assert "adding up" in outcome(client, key).select_one("[hx-trigger]").text
    assert Review.objects.filter(game__match__table__key=key).exists()
    dans.settle(Table.objects.get(key=key))
    assert guest(client).rank == 10


def test_after_logging_in_continue_leads_to_the_match_played_last(client):
    laptop = visitor()
    untouched = start(laptop)
    sign_up(laptop)
    begun = start(client)
    finish_game(begun)
    log_in(client)
    assert start(client) == begun
    client.post(f"/table/{begun}/leave/")
    assert start(client) == untouched


def test_a_guests_matches_and_the_accounts_earn_a_dan_between_them(client):
    laptop = visitor()
    at_rank(laptop, 10), at_rank(client, 10)
    reviewed_match(laptop, 0), sign_up(laptop)
    reviewed_match(client, 0), reviewed_match(client, 0)
    log_in(client)
    assert "You are 1 dan" in client.get("/ranks/").text


def test_matches_count_toward_a_dan_in_the_order_in_which_they_ended(client):
    laptop = visitor()
    at_rank(laptop, 10), at_rank(client, 10)
    older = start(laptop)
    sign_up(laptop)
    reviewed_match(client, 0)
    log_in(client)
    client.post(f"/table/{older}/leave/")
    assert "abandoned match" in nearness(client)
