"""Hard's guesses at the hidden hands fit all that its view shows."""

from collections import Counter

import numpy as np
import pytest

from rules_engine import JOKER, Card, Game
from rules_engine.ai.kernel import linear, policy
from rules_engine.ai.kernel.playout import STYLE
from rules_engine.ai.model import model_for
from tests.engine.positions import after, position, suit_each
from tests.engine.random_games import guesses, positions, worlds

ROW = "♠ . . . . . _ 7 _ . . . . ."
ROWS = ROW + "\n♥ . . . . . _ 7 _ . . . . ."


def holders(game, card, each=8):
    """How often each seat is guessed to hold the card; None counts the times that nobody is."""
    card = Card.parse(card)
    return Counter(
        next((seat for seat, hand in enumerate(guess.hands) if card in hand), None)
        for guess in guesses(game, each)
    )


def test_counts_and_the_own_hand_are_kept_and_no_card_is_in_two_places():
    for seed in range(80):
        for game in positions(seed)[:-1:9]:
            for guess in guesses(game, 1):
                assert [*map(len, guess.hands)] == [seat.cards for seat in game.seats], seed
                assert guess.hands[game.turn] == game.hands[game.turn], seed
                shown = [*game.layout.down, *game.layout.dead]
                placed = shown + [card for hand in guess.hands for card in hand]
                assert len(placed) == len(set(placed)), seed
                if game.rules.eliminated_cards == "face_up":
                    assert len(set(placed) - {JOKER}) == 52, seed


@pytest.mark.parametrize("joker", ["none", "force", "bridge"])
def test_the_game_so_far_is_legal_on_every_guessed_deal(joker):
    for seed in range(20):
        games = positions(seed, joker=joker, hold_back=False, passes=None, passes_in_a_row=None)
        game = games[len(games) // 3]
        joker_moved = any(move.joker_spot for move in game.moves)
        fixed = {JOKER} if joker_moved else set()
        for guess in guesses(game, 1):
            dealt = [
                first - (now - fixed) | (guessed - fixed)
                for first, now, guessed in zip(game.dealt, game.hands, guess.hands, strict=True)
            ]
            assert (
                Game.from_hands(game.rules, dealt, game.first).play_all(game.moves).hands
                == guess.hands
            )


def test_a_must_play_pass_rules_out_the_open_cards_but_a_free_one_does_not():
    def game(**options):
        return after(position(ROW, "S6 SA", "S2 S3 S4", "S5 *", **options), "S6 pass S5")

    assert set(holders(game(hold_back=False), "S8")) == {2}
    assert set(holders(game(), "S8")) == {1, 2}


def test_a_must_play_pass_rules_out_the_joker():
    game = position(ROW, "S6 SA", "S2 S3 S4", "S5 JK *", hold_back=False, joker="force")
    assert set(holders(game, "JK")) == {1, 2}
    assert set(holders(after(game, "S6 pass S5"), "JK")) == {2}


def test_the_joker_is_with_whoever_took_it():
    game = position(ROW, "JK SA S2", "S6 S3 S4", "S8 S9 *", joker="force")
    assert set(holders(after(game, "JK:S8 S6 S9"), "JK")) == {2}


def test_any_unseen_card_may_have_left_face_down_unless_a_last_pass_rules_it_out():
    game = position(
        ROWS, "S6 S5 S4 SA", "S2 HA H2", "H6 H5 *", passes=1, eliminated_cards="face_down"
    )
    game = after(game, "S6 pass H6 S5 pass H5")
    assert set(holders(game, "SK")) == {2, None}
    assert set(holders(game, "S8")) == {2}


def test_a_joker_may_have_left_with_a_hand_laid_face_up():
    game = position(ROWS, "S6 S5 S4 SA", "JK", "H6 H5 *", passes=1, joker="force")
    assert set(holders(after(game, "S6 pass H6 S5 pass H5"), "JK")) == {None}


def test_a_seat_that_opens_a_side_is_expected_to_hold_cards_there():
    game = after(suit_each(), "D8 C8 S8 H8 D9 C9 S9 H9")
    assert holders(game, "HK", 60)[1] > 1.3 * holders(game, "HK", 60)[3]


def test_a_seat_that_has_held_back_is_not_taken_for_one_that_never_does():
    game = after(suit_each(), "D8 C8 S8 pass D9 C9 S9 pass D10 C10 S10 H8")
    eager = model_for(game.view(2)).styles[:, linear.TERM] < linear.NEVER / 2
    held_back, did_not = np.mean(eager[worlds(game, 60)[:, [STYLE + 1, STYLE + 3]]], axis=0)
    assert held_back < did_not / 2


def test_before_any_move_styles_are_as_common_as_expected_and_rivals_mostly_alike():
    game = suit_each()
    priors = model_for(game.view(game.turn)).styles[:, policy.PRIOR]
    first, second, _ = np.delete(worlds(game, 600)[:, STYLE : STYLE + 4], game.turn, axis=1).T
    assert priors.sum() == pytest.approx(1)
    assert np.bincount(first, minlength=len(priors)) / len(first) == pytest.approx(priors, abs=0.02)
    assert np.mean(first == second) == pytest.approx(0.9**2, abs=0.03)


def test_one_rivals_holding_back_says_something_of_the_others():
    def eager(moves):
        game = after(suit_each(), moves)
        never = model_for(game.view(2)).styles[:, linear.TERM] < linear.NEVER / 2
        return np.mean(never[worlds(game, 60)[:, STYLE + 3]])

    plain = eager("D8 C8 S8 H8 D9 C9 S9 H9 D10 C10 S10 H10")
    assert eager("D8 C8 S8 pass D9 C9 S9 pass D10 C10 S10 H8") < 0.8 * plain
