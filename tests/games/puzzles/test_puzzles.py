import random
from dataclasses import replace
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Player
from games.coach import reading_words
from games.coach.contrast_words import Explanation
from games.coach.tips import TIPS
from games.models import Blunder, Move, PuzzleTry, Review
from games.owners.tidying import tidy
from games.puzzles import ladder
from rules_engine import Rules, duel, puzzles
from rules_engine.contrast import Contrast, Fact, Theme
from tests.accounts.people import log_in, sign_up
from tests.coach import finish_review, reviewed_game, stand_in
from tests.tables import HTMX, guest, solo, soup

pytestmark = pytest.mark.django_db

PUZZLE = next(
    p for p in puzzles.load() if p.preset == "standard" and p.explanation.lost and not p.is_duel
)
URL = f"/puzzles/{PUZZLE.key}/"


def answer(client, move, url=URL):
    client.get(url)
    return client.post(url, {"move": str(move)}, headers=HTMX)


def next_puzzle(client, **query):
    client.get("/")
    return ladder.by_key()[client.get("/puzzles/", query).url.split("/")[2]]


def test_the_page_holds_neither_the_answer_nor_a_hidden_card(client, monkeypatch):
    def table(response):
        return str(soup(response).select_one("#table"))

    def pages():
        wrong, right = PUZZLE.verdict.played, PUZZLE.solutions[0]
        return [table(client.get(URL)), table(answer(client, wrong)), table(answer(client, right))]

    answer(client, "answer")
    shown, game = pages(), PUZZLE.game
    hidden = [card for n, hand in enumerate(game.hands) if n != game.turn for card in hand]
    random.Random(1).shuffle(hidden)
    hands = [
        hand if n == game.turn else frozenset(hidden.pop() for _ in hand)
        for n, hand in enumerate(game.hands)
    ]
    monkeypatch.setitem(vars(PUZZLE), "game", replace(game, hands=tuple(hands)))
    assert pages() == shown

    other = replace(PUZZLE.verdict, as_good=(PUZZLE.verdict.played,), theme=Theme.PIPS)
    monkeypatch.setitem(vars(PUZZLE), "verdict", other)
    assert table(client.get(URL)) == shown[0]


def test_a_wrong_move_is_told_why_and_only_the_first_try_counts(client):
    client.get(URL)
    assert not Player.objects.exists()
    wrong = soup(answer(client, PUZZLE.verdict.played))
    assert wrong.select_one("#table")["data-status"] == "your-turn"
    assert wrong.select_one("#prompt[data-wrong]").text.endswith("Try again.")
    shaded = {spot["data-spot"] for spot in wrong.select("[data-shade]")}
    assert shaded == set(map(str, PUZZLE.explanation.lost))
    assert not wrong.select(".better, .odds")

    right = soup(answer(client, PUZZLE.solutions[-1]))
    assert "That’s it!" in right.select_one("#why").text
    assert right.select_one("#why a")["href"] == f"/strategy/#{PUZZLE.theme.value}"
    (row,) = PuzzleTry.objects.all()
    assert not row.solved
    assert row.mu < ladder.BEGINNER.mu


@pytest.mark.parametrize("move", ["", "S7", "nonsense", "JK:S1"])
def test_what_is_not_a_move_costs_nothing(client, move):
    assert answer(client, move).status_code == 400
    assert not PuzzleTry.objects.exists()


def test_they_get_harder_as_you_succeed_and_never_repeat(client):
    met = []
    for _ in range(12):
        met.append(next_puzzle(client))
        assert next_puzzle(client) == met[-1]
        ladder.count_try(guest(client), met[-1], solved=True)
    assert len({puzzle.key for puzzle in met}) == 12
    assert met[-1].difficulty > met[0].difficulty + 200


def test_a_theme_is_kept_and_an_unknown_one_is_said(client):
    for theme in ladder.themes():
        assert next_puzzle(client, theme=theme.value).theme is theme
    assert ladder.has_puzzles(Theme.BLOCK)
    assert next_puzzle(client, theme="block").theme is Theme.SQUEEZE
    assert "theme=dots" in answer(client, "answer", f"{URL}?theme=dots").text
    assert "no puzzles on that theme" in client.get("/puzzles/?theme=x", follow=True).text
    assert client.get("/puzzles/nosuch/").status_code == 404


def test_every_theme_has_a_tip_and_every_fact_has_words(client):
    page = soup(client.get("/strategy/"))
    assert all(page.select_one(f"#{t.value} h2").text == tip.name for t, tip in TIPS.items())
    assert set(Theme) - set(TIPS) == {Theme.SUBTLE}
    view, cards = PUZZLE.view, tuple(sorted(PUZZLE.view.hand))[:2]
    said = {
        Explanation(
            view, *view.legal_moves()[:2], Contrast(fact, Theme.DELAY, cards, cards, 2), ()
        ).in_full()
        for fact in Fact
    }
    assert len(said) == len(Fact)


def test_your_own_blunder_comes_back_after_a_day_and_after_a_week(client, monkeypatch):
    def days_later(days):
        monkeypatch.setattr(timezone, "now", lambda: start + timedelta(days=days, minutes=5))
        return client.get("/puzzles/").url

    _table, findings = reviewed_game(client, monkeypatch)
    start, error = timezone.now(), findings.errors[0]
    assert Blunder.objects.count() == len(findings.errors)
    Blunder.objects.exclude(number=error.number).delete()
    assert "own" not in days_later(0)
    url = days_later(1)
    assert "1 from your games" in client.get("/").text
    assert Client().get(url).status_code == 404
    answer(client, error.played, url)
    assert "That’s it!" in answer(client, error.best, url).text
    assert "own" not in days_later(6)
    assert days_later(7) == url
    answer(client, error.best, url)
    assert "own" not in days_later(400)
    assert Blunder.objects.get().solved == [False, True]


def test_a_move_that_the_computer_made_for_you_does_not_come_back(client, monkeypatch):
    table, _findings = reviewed_game(client, monkeypatch)
    Blunder.objects.all().delete()
    Move.objects.update(by=Move.By.TIMER)
    Review.objects.update(judged=0, verdicts=[], leased_until=timezone.now())
    stand_in(monkeypatch)
    finish_review(Review.objects.get().pk, table.deal.game)
    assert Review.objects.get().is_ready
    assert not Blunder.objects.exists()


def test_the_history_follows_a_guest_is_downloaded_and_goes_with_the_account(client, monkeypatch):
    other = next(puzzle for puzzle in puzzles.load() if puzzle != PUZZLE and not puzzle.is_duel)
    sign_up(client)
    answer(client, "answer")
    phone = Client()
    answer(phone, PUZZLE.solutions[0])
    answer(phone, other.solutions[0], f"/puzzles/{other.key}/")
    Player.objects.filter(pk=guest(phone).pk).update(created_at=timezone.now() - timedelta(days=9))
    tidy()
    reviewed_game(phone, monkeypatch)
    log_in(phone)

    data = client.get("/accounts/data/").json()
    tries = [(row["puzzle"], row["solved"]) for row in data["puzzles"]]
    assert tries == [(PUZZLE.key, False), (other.key, True)]
    assert data["puzzles"][0]["mu"] < data["puzzles"][1]["mu"]
    assert len(data["own_puzzles"]) == Blunder.objects.count() > 0
    Player.objects.get().user.delete()
    assert not PuzzleTry.objects.exists()
    assert not Blunder.objects.exists()


def test_a_retired_puzzle_still_opens_but_is_not_offered(client):
    retired = {puzzle.key for puzzle in puzzles.read(puzzles.RETIRED)}
    assert retired.isdisjoint(puzzle.key for puzzle in puzzles.load())
    assert {client.get(f"/puzzles/{key}/").status_code for key in sorted(retired)[::10]} == {200}


def test_every_address_of_the_first_set_still_opens(client):
    assert {puzzle.key for puzzle in puzzles.first_set()} <= ladder.by_key().keys()
    assert "♣Q keeps the short way" not in answer(client, "answer", "/puzzles/bd2670ac/").text
    assert "subtle" not in answer(client, "answer", "/puzzles/91ac5d8f/").text


def test_they_default_to_your_rules_and_can_be_chosen_by_rules(client):
    assert next_puzzle(client).preset == "standard"
    solo(guest(client), Rules.preset("parliament"))
    assert next_puzzle(client).preset == "western"
    assert next_puzzle(client, rules="joker").preset == "joker"
    assert next_puzzle(client, theme="win").is_duel


def test_a_theme_that_runs_out_says_so_and_the_record_offers_failures_again(client):
    theme = min(ladder.themes(), key=lambda t: sum(p.theme is t for p in puzzles.load()))
    for puzzle in puzzles.load():
        if puzzle.theme is theme:
            ladder.count_try(guest(client), last := puzzle, solved=False)
    assert "tried all of these" in client.get(f"/puzzles/?theme={theme.value}", follow=True).text
    assert soup(client.get("/history/")).select_one(".again a")["href"] == f"/puzzles/{last.key}/"


def test_after_a_log_in_has_ended_a_try_counts_for_nobody(client):
    assert client.post(URL, {"move": "answer", "as_account": ""}, headers=HTMX).status_code == 403
    assert not PuzzleTry.objects.exists()


@pytest.mark.parametrize("slips", [False, True])
def test_win_from_here_is_played_to_its_end_by_any_winning_move(client, slips):
    puzzle = next(puzzle for puzzle in puzzles.load() if puzzle.is_duel)
    url, game, line = f"/puzzles/{puzzle.key}/", puzzle.game, ""
    if slips:
        assert "loses" in answer(client, puzzle.verdict.played, url).text
    while not game.is_over:
        assert PuzzleTry.objects.count() == slips
        move = duel.winning_moves(game)[-1]
        page = soup(client.post(url, {"move": str(move), "line": line}, headers=HTMX))
        line = (page.select_one("[name=line]") or {}).get("value")
        game = game.play(move)
        game = game if game.is_over else game.play(duel.best_defence(game))
    assert "You won!" in page.select_one("#why").text
    assert PuzzleTry.objects.get().solved is not slips


def test_a_deduction_is_made_and_a_spot_tells_its_holder_only_after_a_try(client, monkeypatch):
    puzzle = next(p for p in puzzles.load() if p.deduction and p.preset == "standard")
    url, game, card = f"/puzzles/{puzzle.key}/", puzzle.game, puzzle.deduction.cards[0]
    assert client.get(f"{url}whose/?card={card}").status_code == 403
    why = soup(answer(client, "answer", url)).select_one("#why").text
    assert "passed while" in why
    assert card.label in why

    def told():
        reading_words._whereabouts.cache_clear()
        page = soup(client.get(f"{url}whose/?card={card}"))
        return page.select_one("#guess").text, page.select_one("#truth").text

    guess, truth = told()
    holder = next(n for n, hand in enumerate(game.hands) if card in hand)
    other = next(n for n, hand in enumerate(game.hands) if hand and n not in (holder, game.turn))
    hands, swapped = list(game.hands), {card, min(game.hands[other])}
    hands[holder], hands[other] = hands[holder] ^ swapped, hands[other] ^ swapped
    monkeypatch.setitem(vars(puzzle), "game", replace(game, hands=tuple(hands)))
    assert told()[0] == guess
    assert told()[1] != truth


def test_answer_in_the_middle_of_win_from_here_stays_at_that_turn(client):
    def has_a_safe_turn(puzzle):
        turns = duel.winning_line(puzzle.game) if puzzle.is_duel else ()
        return any(len(wins) == len(view.legal_moves()) for view, wins in turns)

    puzzle, line = next(filter(has_a_safe_turn, puzzles.load())), []
    for view, wins in duel.winning_line(puzzle.game):
        fields = {"move": "answer", "line": " ".join(line)}
        page = soup(client.post(f"/puzzles/{puzzle.key}/", fields, headers=HTMX))
        assert len(page.select(".log li")) == len(view.history) + 1
        is_safe = len(wins) == len(view.legal_moves())
        assert ("can’t go wrong" in page.text, not page.select("#why")) == (is_safe, is_safe)
        line.append(str(wins[0]))


def test_try_again_tells_its_puzzles_apart_and_drops_one_that_is_solved_cleanly(client):
    def listed():
        return {a["href"]: a.text for a in soup(client.get("/history/")).select(".again a")}

    for puzzle in [p for p in puzzles.load() if p.theme is PUZZLE.theme and p != PUZZLE][:3]:
        ladder.count_try(guest(client), puzzle, solved=False)
    form = soup(answer(client, PUZZLE.verdict.played)).select("#move input")
    fields = {field["name"]: field["value"] for field in form}
    client.post(URL, fields | {"move": str(PUZZLE.solutions[0])}, headers=HTMX)
    assert URL in listed()
    assert len(set(listed().values())) == 4

    standing = ladder.standing_of(guest(client).identity)
    answer(client, PUZZLE.solutions[0])
    assert URL not in listed()
    assert ladder.standing_of(guest(client).identity) == standing
