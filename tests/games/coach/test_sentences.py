"""The coach's whole sentences, in both languages, for a position of every kind."""

import json
import random
from pathlib import Path

import pytest
from django.utils import translation

from games.coach import reading_words
from games.coach.contrast_words import Explanation
from rules_engine import Game, Move, deduction
from rules_engine.contrast import Fact, contrast
from tests.engine.random_games import KERNEL_PRESETS

NAMES = "Ann", "Bo", "Cy", "Di"
LINES = Path(__file__).with_name("sentences.jsonl").read_text(encoding="utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]


def views(rules, seed):
    """Each turn of a game of random moves."""
    rng = random.Random(seed)
    game = Game.deal(KERNEL_PRESETS[rules], len(NAMES), rng)
    while not game.is_over:
        yield game.view(game.turn)
        game = game.play(rng.choice(game.legal_moves()))


def in_both(say):
    said = []
    for language in "en", "ja":
        with translation.override(language):
            said.append(say().replace("\u2068", "").replace("\u2069", ""))
    return said


def test_every_kind_of_reason_has_a_case():
    assert {case["fact"] for case in CASES} == {fact.name for fact in Fact}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["fact"])
def test_a_reason(case):
    view = list(views(case["rules"], case["seed"]))[case["turn"]]
    worse, better = Move.parse(case["worse"]), Move.parse(case["better"])
    explanation = Explanation(view, worse, better, contrast(view, worse, [better]), NAMES)
    assert explanation.contrast.fact.name == case["fact"]
    assert in_both(explanation.in_full) == [case["en"], case["ja"]]


@pytest.mark.parametrize(
    ("chances", "english", "japanese"),
    [
        (
            (1 / 3, 1 / 3, 1 / 3),
            "Nothing is known beyond the card counts: Ann 34%, Bo 34%, Di 32%.",
            "手札の枚数のほかに手がかりはありません：Ann 34%、Bo 34%、Di 32%。",
        ),
        (
            (0.1, 0.7, 0.2),
            "Probably Bo (70%). "
            "That is read from which cards the others chose to play, and when they passed.",
            "おそらくBoです（70%）。 ほかの人が出したカードと、パスした場面から読んでいます。",
        ),
    ],
)
def test_a_guess(monkeypatch, chances, english, japanese):
    view = next(views("standard", 0))
    card, left = min(view.layout.open - view.hand), iter(chances)
    by_seat = [0 if seat == view.seat else next(left) for seat in range(len(NAMES))]
    monkeypatch.setattr(reading_words, "_whereabouts", lambda view: {card: by_seat})
    assert in_both(lambda: reading_words.guess(view, card, NAMES)) == [english, japanese]


def test_a_certainty_gives_its_reason():
    view, card = next(
        (view, card)
        for seed in range(50)
        for view in views("western", seed)
        for card in sorted(view.layout.open - view.hand)
        if len(deduction.candidates(view, card)) == 1 and deduction.ruled_out(view, card)
    )
    assert in_both(lambda: reading_words.guess(view, card, NAMES)) == [
        "Certainly Bo. "
        "Ann and Cy passed while it was open, and the rules make you play if you can.",
        "まちがいなくBoです。 出せる状態のときにAnnとCyがパスしました。"
        "このルールでは、出せるならパスできません。",
    ]
