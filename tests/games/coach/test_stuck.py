"""The coach where a stuck player covers a card or is given one."""

import random
from dataclasses import replace

import pytest

from games import tables
from games.coach import hard_games, reviews
from games.coach.stuck_words import StuckAdvice, StuckExplanation
from games.models import Blunder, HardGame, Review
from games.replays import finding
from rules_engine import Card, Game, Move, MoveKind, Record, Rules, review
from rules_engine.stuck_reasons import Respect, difference
from tests.coach import finish_review, play_badly, stand_in
from tests.engine.random_games import STUCK_PRESETS, positions
from tests.positions import as_text, find, play_out, put_on_table
from tests.tables import HTMX, finish_game, guest, solo, soup

pytestmark = pytest.mark.django_db

EVERY_PRESET = pytest.mark.parametrize("rules", STUCK_PRESETS.values(), ids=STUCK_PRESETS)


def holding(preset, hand, down, stuck=False):
    """Seat 0 on turn; with `stuck`, asked for a card."""
    game = find(Rules.preset(preset), lambda v: v.history and (v.asker is not None) == stuck)
    view, cards = game.view(0), lambda text: frozenset(map(Card.parse, text.split()))
    layout = replace(view.layout, down=cards(down))
    return replace(view, hand=cards(hand), layout=layout, history=view.history[-1:])


@pytest.mark.parametrize(
    ("view", "worse", "better", "said"),
    [
        (
            holding("pai_qi", "H5 H3 H2 DA", "H7"),
            "cover:H5",
            "cover:DA",
            "Covering ♥5 also loses your ♥3 and ♥2: 10 pips. Covering ♦A costs you only 1 pip.",
        ),
        (
            holding("pai_qi", "H9 DK", "H7"),
            "cover:DK",
            "cover:H9",
            "Covering ♦K costs 13 pips. Covering ♥9 costs you only 9 pips.",
        ),
        (
            holding("pai_qi", "H5 D4", "H7"),
            "cover:D4",
            "cover:H5",
            "Covering ♦4 shuts out only 6 pips of the others’ cards. "
            "Covering ♥5 shuts out 10 pips of the others’ cards.",
        ),
        (
            holding("pai_qi", "H6 H8 HK", "H7"),
            "H6",
            "H8",
            "♥6 opens the way to none of your cards. ♥8 opens the way to your ♥K.",
        ),
        (
            holding("sjuan", "H9 HK", "H7", stuck=True),
            "give:H9",
            "give:HK",
            "♥9 waits for only 1 card that isn’t yours. "
            "Giving ♥K rids you of a card that waits for 4 cards that aren’t yours.",
        ),
        (
            holding("sjuan", "H8 H5", "H7"),
            "H8",
            "stop",
            "♥8 opens the way to 5 cards that aren’t yours. "
            "Stopping opens no new spot for the others.",
        ),
        (
            holding("sjuan", "H8", "H7"),
            "stop",
            "H8",
            "Stopping misses the chance to finish. ♥8 empties your hand.",
        ),
    ],
)
def test_a_reason_names_what_sets_two_moves_apart(view, worse, better, said):
    worse, better = Move.parse(worse), Move.parse(better)
    assert StuckExplanation(view, worse, [better], {worse: 0, better: 4}).in_full() == said


def test_a_reason_must_hold_for_every_right_move():
    view, covers = holding("pai_qi", "DA HQ SK", "H7"), "cover:HQ cover:DA cover:SK"
    worse, cheaper, dearer = map(Move.parse, covers.split())
    assert difference(view, worse, [cheaper]).worse.respect is Respect.COST
    assert difference(view, worse, [cheaper, dearer]).worse.respect is Respect.WAIT


@pytest.mark.parametrize("fixed", [{"stuck": "cover"}, {"stuck": "take", "scoring": "pips"}])
def test_every_move_has_words_and_those_against_it_keep_the_answer(fixed):
    for game in (game for seed in range(4) for game in positions(seed, **fixed)[:-1]):
        view, rng = game.view(game.turn), random.Random(0)
        moves = rng.sample(view.legal_moves(), len(view.legal_moves()))
        said = [StuckAdvice(view, moves[0]).text()]
        for better in moves[1:3]:
            why = StuckExplanation(view, moves[0], [better], dict.fromkeys(moves, 0))
            said += [why.against(), why.in_full()]
            assert better.card is None or f"ing {better.card.label} " not in why.against()
        assert all(text.endswith(".") and not {"None", ""} & set(text.split(" ")) for text in said)


@EVERY_PRESET
def test_a_card_that_the_seat_did_not_see_changes_no_word_of_a_hint(client, rules):
    def is_after_an_unseen_card(view):
        last = view.history[-1].move if view.history else Move()
        return last.kind in ("cover", "give") and not last.card and len(view.legal_moves()) > 1

    game, hints = find(rules, is_after_an_unseen_card), []
    before = game.as_dealt().play_all(game.moves[:-1])
    for move in before.legal_moves()[:2]:
        table = put_on_table(solo(guest(client), rules).key, *as_text(before.play(move)))
        reply = client.post(f"/table/{table.key}/hint/", {"version": table.version})
        hints.append(reply.json())
    one, other = hints
    assert one == other
    assert Move.parse(one["move"]) in game.legal_moves()


@EVERY_PRESET
def test_a_review_offers_what_applies_and_refuses_the_rest(client, monkeypatch, rules):
    stand_in(monkeypatch)
    errors = []
    while not any(error.played.kind in ("cover", "give") for error in errors):
        table = play_badly(solo(guest(client), rules))
        errors = review.review(table.deal.game, 0).errors
    reviews.ask_for(finding.find(table.deal.replay_key), 0)
    finish_review(Review.objects.get(game=table.deal.id).pk, table.deal.game)
    assert not Blunder.objects.exists()

    url = f"/replay/{table.deal.replay_key}/"
    for error in {error.played.kind: error for error in errors}.values():
        page = soup(client.get(url, {"seat": 0, "move": error.number}))
        assert page.select("#accuracy")
        assert page.select("#why .odds")
        asked = soup(client.get(f"{url}find/{error.number}/"))
        if error.played.kind is not MoveKind.PLAY:
            assert asked.select_one("#pass").text.strip().lower() == error.played.kind
        answer = soup(client.post(f"{url}find/{error.number}/", {"move": error.best}, headers=HTMX))
        assert "That’s it!" in answer.text
        for each in (page, answer):
            assert not each.select("#show-me, [data-whose], #why a, [href^='/puzzles/?']")
            assert "empty spot to see" not in each.text
    number = errors[0].number
    assert "not available under these rules" in client.get(f"{url}show/{number}/").text
    assert "does not guess" in client.get(f"{url}whose/{number}/0/?card=SK").text


@EVERY_PRESET
def test_a_deal_can_be_tried_again_or_left_to_hard(client, rules):
    game = play_out(Game.deal(rules, 4, random.Random(0)), "easy")
    key = finding.store(Record(game))
    guest(client)
    tried = client.post(f"/replay/{key}/try/", {"move": 20, "seat": 0}).url.split("/")[2]
    assert tables.current(tried).deal.game.moves == game.moves[:20]
    assert finish_game(tried).deal.game.is_over

    hard_games.ask_for(replay := finding.find(key), 0)
    assert all(hard_games._rounds(HardGame.objects.get().pk, replay))
    page = client.get(f"/replay/{key}/hard/?seat=0", follow=True)
    assert "With these cards Hard comes" in page.text
