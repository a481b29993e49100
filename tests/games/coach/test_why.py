"""How an error is explained: by what follows it, in words that fit its size."""

from dataclasses import replace

import pytest
from django.utils import timezone

from games.coach import reviews
from games.coach.contrast_words import Explanation
from games.coach.remarks import Remark
from games.coach.tips import TIPS
from games.models import Review
from games.puzzles import ladder
from games.replays import finding
from rules_engine import PASS, Card, Game, Move, Rules, puzzles, review
from rules_engine.ai.analysis import Odds
from rules_engine.cards import DECK
from rules_engine.consequences import Consequence, Kind
from rules_engine.contrast import Contrast, Fact, Theme
from rules_engine.review import Mark, Verdict
from tests.coach import reviewed_game
from tests.games.coach.test_sentences import NAMES, in_both

SIX, EIGHT, JOKER_ON = map(Move.parse, ("D6", "D8", "JK:D4"))
NEEDED = (Card.parse("S6"),)
PASSING = "ELIMINATES", "SPENDS_A_PASS", "LOSES_A_TURN"
GIFT = "♦6 frees 5 cards, none of them yours."


@pytest.fixture(scope="module")
def view():
    """♦6 frees only the others' cards, and ♦8 leads toward ♦J."""
    mine = ["D6", "D7", "D8", "DJ", "SA", "S2", "S3", "HA", "H2", "H3", "CA", "C2", "C3"]
    rest = [card for card in DECK if str(card) not in mine]
    return Game.from_hands(Rules(), [mine, rest[::3], rest[1::3], rest[2::3]]).view(0)


def remark_on(view, better, loss=0.5, found=None):
    mark = Mark.BLUNDER if loss > 0.3 else Mark.INACCURACY
    found = found and found._replace(moves=(better, SIX))
    points = {better: 2.0, SIX: 2.0 - loss}
    verdict = Verdict(1, SIX, points, loss, mark, as_good=(better,), consequence=found)
    return Remark(verdict, view, NAMES)


@pytest.mark.parametrize(
    ("better", "found", "english", "theme"),
    [
        (
            PASS,
            Consequence(Kind.RUNS_OUT, 3, NEEDED, 0.82, 0.25),
            "Pass to keep ♦6, and Di runs out of passes and is eliminated 8 times in 10, not 3. "
            "By then Di has usually given up the ♠6 that you need. "
            "Passing still leaves you 2 passes.",
            Theme.SQUEEZE,
        ),
        (
            EIGHT,
            Consequence(Kind.RELEASES, 1, NEEDED, 0.6, 0.1),
            "Play ♦8 to keep ♦6, and Bo has to release the ♠6 that you need 6 times in 10, not 1. "
            f"{GIFT} ♦8 opens the way to your ♦J.",
            Theme.SQUEEZE,
        ),
        (
            PASS,
            Consequence(Kind.AHEAD, 2, (), 0.7, 0.4),
            f"Pass to keep ♦6, and you finish ahead of Cy 7 times in 10, not 4. {GIFT} "
            "Passing still leaves you 2 passes.",
            Theme.BLOCK,
        ),
        (
            EIGHT,
            Consequence(Kind.ELIMINATED, None, (), 0.1, 0.5),
            f"Play ♦8 to keep ♦6, and you are eliminated 1 time in 10, not 5. {GIFT} "
            "♦8 opens the way to your ♦J.",
            Theme.OWN_CARDS,
        ),
    ],
)
def test_the_consequence_comes_first(view, better, found, english, theme):
    why = remark_on(view, better, found=found).explanation
    said, japanese = in_both(why.in_full)
    assert said == english
    assert "10回中" in japanese
    assert why.tip is TIPS[theme]
    assert why.against() == GIFT


def test_a_consequence_is_told_only_of_the_moves_that_it_was_measured_on(view):
    remark = remark_on(view, PASS, found=Consequence(Kind.AHEAD, 2, (), 0.7, 0.4))
    verdict = replace(remark.verdict, as_good=(EIGHT,), points={EIGHT: 2, **remark.verdict.points})
    assert "in 10" not in replace(remark, verdict=verdict).explanation.in_full()


def test_a_consequence_that_differs_by_one_in_ten_gives_way_to_the_fact(view):
    remark = remark_on(view, PASS, found=Consequence(Kind.AHEAD, 2, (), 0.72, 0.58))
    assert remark.shown[1].startswith(GIFT)


def test_a_small_loss_gets_one_mild_line(view):
    assert remark_on(view, EIGHT, 0.1).shown[1] == "It was close. ♦8 opens the way to your ♦J."


@pytest.mark.parametrize("fact", Fact)
def test_what_speaks_against_a_move_names_it(view, fact):
    found = Contrast(fact, Theme.DELAY, NEEDED, NEEDED, 2)
    worse, name = (PASS, "pass") if fact.name in PASSING else (SIX, "♦6")
    said = Explanation(view, worse, EIGHT, found, NAMES).against()
    assert name in said.lower()
    assert not said.startswith(("That", "This"))


@pytest.mark.parametrize("worse", [JOKER_ON, Move.parse("JK:D4+D3")])
@pytest.mark.parametrize("fact", [Fact.GIFT, Fact.STARTS_A_ROW])
def test_nobody_is_said_to_keep_a_card_that_the_joker_would_call_for(view, fact, worse):
    why = Explanation(view, worse, EIGHT, Contrast(fact, Theme.DELAY, NEEDED), NAMES)
    assert why.in_favour() == "♦8 doesn’t force ♦4 out, so the cards behind it still wait."


def test_only_a_move_that_opens_a_sentence_has_a_capital(view):
    found = Contrast(Fact.SUBTLE, Theme.SUBTLE)
    said = [
        Explanation(view, *moves, found, NAMES) for moves in [(JOKER_ON, PASS), (PASS, JOKER_ON)]
    ]
    assert [why.in_full() for why in said] == [
        "Passing does better than the joker on ♦4.",
        "Joker on ♦4 does better than passing.",
    ]


@pytest.fixture
def stored_earlier(db, client, monkeypatch, django_capture_on_commit_callbacks):
    """A review with no consequences, and a way to look at it that returns the work set going."""
    table, _findings = reviewed_game(client, monkeypatch)
    verdicts = Review.objects.get().verdicts
    for verdict in verdicts:
        verdict.pop("consequence", None)
    Review.objects.update(verdicts=verdicts, leased_until=timezone.now())

    def look():
        jobs = []
        monkeypatch.setattr(reviews._queue, "add", lambda key, job, visitor: jobs.append(job))
        with django_capture_on_commit_callbacks(execute=True):
            assert reviews.look_up(finding.find(table.deal.replay_key), 0).is_ready
        return jobs

    return Review.objects.get(), look


def test_a_stored_review_is_explained_in_the_background_and_keeps_its_figures(
    stored_earlier, monkeypatch
):
    before, look = stored_earlier
    found = Consequence(Kind.AHEAD, 1, (), 0.7, 0.4)
    monkeypatch.setattr(review, "consequence", lambda view, *moves: found._replace(moves=moves[:2]))
    (job,) = look()
    assert Review.objects.get().verdicts == before.verdicts
    list(iter(job, False))
    after = Review.objects.get()
    told = [verdict.pop("consequence", None) for verdict in after.verdicts]
    assert (after.accuracy, after.verdicts) == (before.accuracy, before.verdicts)
    assert list(map(bool, told)) == [bool(verdict["mark"]) for verdict in before.verdicts]
    Review.objects.update(leased_until=timezone.now())
    assert not look()


def test_a_failure_to_explain_loses_no_review(stored_earlier, monkeypatch):
    before, look = stored_earlier
    monkeypatch.setattr(review, "consequence", None)
    list(iter(*look(), False))
    assert Review.objects.get().verdicts == before.verdicts


@pytest.mark.parametrize(("asked", "comes_again"), [("", False), ("squeeze", True)])
def test_no_third_puzzle_of_a_theme_unless_it_is_asked_for(monkeypatch, asked, comes_again):
    keys = [puzzle.key for puzzle in puzzles.load() if puzzle.theme is Theme.SQUEEZE][:2]
    standing = ladder.Standing(ladder.BEGINNER, dict.fromkeys(keys, True))
    for rating in range(900, 2000, 50):
        now = standing._replace(strength=standing.strength._replace(mu=rating))
        monkeypatch.setattr(ladder, "standing_of", lambda identity, now=now: now)
        assert (ladder.next_for("a", asked, "standard").theme is Theme.SQUEEZE) is comes_again


@pytest.mark.parametrize(
    ("used", "said"),
    [
        (1, "Di, who has begun to pass, runs out and"),
        (2, "Di, with one pass left, runs out and"),
        (3, "Di gets stuck and"),
    ],
)
def test_a_rivals_dots_are_part_of_the_story(view, used, said):
    view = replace(view, seats=(*view.seats[:3], replace(view.seats[3], passes_used=used)))
    why = remark_on(view, PASS, found=Consequence(Kind.RUNS_OUT, 3, (), 0.8, 0.3)).explanation
    assert f"and {said} is eliminated 8 times in 10" in in_both(why.in_full)[0]
    assert why.tip.theme is (Theme.DOTS if used == 3 else Theme.SQUEEZE)


def test_a_card_behind_the_kept_one_is_never_said_to_be_released(view):
    view = replace(view, hand=view.hand | {Card.parse("D3")})
    found = Consequence(Kind.RELEASES, 1, (Card.parse("D5"),), 0.6, 0.1)
    said = remark_on(view, EIGHT, found=found).explanation.in_full()
    assert said == (
        "♦8 scores 0.50 better than ♦6, on average. "
        "Whoever holds a card behind ♦6 can’t finish while you keep it. "
        "♦8 opens the way to your ♦J."
    )


@pytest.mark.parametrize(
    ("own", "said"),
    [
        ("D2 D3 D4 D5", "If Cy has ♦A, they can’t finish while you keep ♦6."),
        ("D3 D4 D5", "If Cy has a card behind ♦6, they can’t finish while you keep it."),
    ],
)
def test_a_block_of_few_cards_is_explained_by_who_may_hold_them(view, own, said):
    view = replace(view, hand=view.hand | set(map(Card.parse, own.split())))
    found = Consequence(Kind.AHEAD, 2, (), 0.7, 0.4)
    assert said in in_both(remark_on(view, PASS, found=found).explanation.in_full)[0]
    with_a_way_round = replace(view, rules=Rules.preset("joker"))
    assert "can’t finish" not in remark_on(with_a_way_round, PASS, found=found).shown[1]


def test_of_two_blocks_the_one_to_keep_is_the_one_that_a_rival_waits_behind(view):
    view = replace(view, hand=view.hand | {Card.parse("D3")})
    found = Consequence(Kind.AHEAD, 2, (), 0.7, 0.4, waits_behind=True)
    said = in_both(remark_on(view, EIGHT, found=found).explanation.in_full)[0]
    assert "by the play so far, Cy is likelier to be waiting behind ♦6." in said


def test_a_pass_is_said_to_be_the_only_way_to_wait_if_every_card_helps_only_others(view):
    view = replace(view, hand=view.hand - {Card.parse("DJ")})
    said = remark_on(view, PASS, found=Consequence(Kind.AHEAD, 2, (), 0.7, 0.4)).shown[1]
    assert said.endswith("Any other card would open a spot for the others too.")


def test_a_last_pass_is_advised_with_the_reason_that_it_is_safe(view):
    seats = (replace(view.seats[0], passes_used=2), *view.seats[1:])
    view = replace(view, hand=view.hand - {EIGHT.card}, seats=seats)
    said = remark_on(view, PASS, found=Consequence(Kind.AHEAD, 2, (), 0.7, 0.4)).shown[1]
    assert said.endswith("You can spend your last pass, since you keep a card to play next.")


def test_a_tip_about_the_dots_comes_with_whose_they_are(view):
    view = replace(view, seats=(*view.seats[:3], replace(view.seats[3], passes_used=3)))
    why = remark_on(view, PASS, found=Consequence(Kind.AHEAD, 2, (), 0.8, 0.3)).explanation
    assert why.tip.theme is Theme.DOTS
    assert (
        in_both(why.in_full)[0].count(
            "Di has no passes left, so any spot that you open may save them."
        )
        == 1
    )


def test_an_error_that_wins_more_often_is_shown_with_the_points_that_it_loses(view):
    remark = remark_on(view, PASS)
    odds = {PASS: Odds(0.0, 0.1), SIX: Odds(0.05, 0.6)}
    assert replace(remark, verdict=replace(remark.verdict, odds=odds)).needs_points
