import random
from collections import Counter

import pytest

from rules_engine.ai import choose_move
from tests.engine.positions import after, position, suit_each

ROW = "♠ . . . . . _ 7 _ . . . . ."
TWO_ROWS = """
    ♠ . . . . . _ 7 _ . . . . .
    ♥ . . . . . _ 7 _ . . . . .
"""


def tally(game, level, tries):
    view, rng = game.view(game.turn), random.Random(0)
    return Counter(str(choose_move(view, level, rng)) for _ in range(tries))


def normal(game):
    """Every move that Normal makes here."""
    return set(tally(game, "normal", 60))


def test_an_unknown_level_is_refused():
    with pytest.raises(ValueError, match="no level 'expert'"):
        choose_move(suit_each().view(2), "expert", random.Random(0))


def test_a_seat_cannot_be_asked_out_of_turn():
    with pytest.raises(ValueError, match="not this seat's turn"):
        choose_move(suit_each().view(0), "easy", random.Random(0))


def test_easy_picks_evenly_among_its_plays_and_never_holds_back():
    moves = tally(position(ROW, "S6 SA JK", "*", joker="force"), "easy", 1000)
    assert set(moves) == {"S6", "JK:S8"}
    assert 450 < moves["S6"] < 550


class TestNormal:
    def test_opens_the_side_where_its_own_cards_wait(self):
        assert normal(position(ROW, "S6 S8 SK", "*")) == {"S8"}

    def test_starts_the_row_where_its_own_cards_wait(self):
        picture = """
            ♠ . . . . . . _ . . . . . .
            ♥ . . . . . . _ . . . . . .
            ♦ A 2 3 4 5 6 _ 8 9 10 J Q K
        """
        game = position(picture, "D7 *", "S7 H7 H2", lay_sevens=False)
        assert normal(after(game, "D7")) == {"H7"}

    def test_delays_a_card_that_helps_only_others(self):
        assert normal(position("♠ _ 2 3 4 5 6 7 _ . . . . .", "SA S8", "*")) == {"SA"}

    def test_sometimes_blocks(self):
        assert normal(position(ROW, "S6 SK", "*")) == {"S6", "pass"}

    @pytest.mark.parametrize("passes", [1, None])
    def test_does_not_block_with_its_last_pass_or_when_passes_are_free(self, passes):
        assert normal(position(ROW, "S6 SK", "*", passes=passes)) == {"S6"}

    def test_does_not_block_when_it_can_run_out_unaided(self):
        assert normal(position(ROW, "S6 S8", "*")) == {"S6", "S8"}

    def test_does_not_eliminate_itself_to_block(self):
        game = position(ROW, "S6 SK", "*", passes=5, passes_in_a_row=2, last_pass_by_choice=True)
        assert normal(after(game, "pass S8")) == {"S6"}

    def test_does_not_set_off_a_tunnel_that_shuts_in_its_own_card(self):
        row = "♠ _ 2 3 4 5 6 7 _ . . . . ."
        assert normal(position(row, "SA S8", "*", ends="tunnel", hold_back=False)) == {"S8"}

    def test_sets_off_a_tunnel_that_frees_its_own_cards(self):
        picture = """
            ♠ _ 2 3 4 5 6 7 _ . . . . .
            ♥ _ 2 3 4 5 6 7 _ . . . . .
        """
        assert normal(position(picture, "SA HA HK HQ", "*", ends="tunnel")) == {"HA"}


class TestNormalWithTheJoker:
    LONG_HAND = "JK S6 SA S2 S3 HK HQ HJ"

    def test_keeps_it_while_a_long_hand_has_other_plays(self):
        assert normal(position(TWO_ROWS, self.LONG_HAND, "H6", "*", joker="force")) == {"S6"}

    def test_breaks_a_block_that_holds_up_its_cards(self):
        game = position(TWO_ROWS, self.LONG_HAND, "H8", "*", joker="force")
        assert normal(after(game, "pass pass S8 pass pass S9")) == {"JK:H8"}

    def test_aims_it_at_its_own_cards_rather_than_pass(self):
        assert normal(position(ROW, "JK SJ", "S6", "*", joker="force")) == {"JK:S8"}

    def test_sheds_it_before_the_hand_runs_out(self):
        assert normal(position(ROW, "JK S6 SA", "S5", "*", joker="force")) == {"JK:S8"}

    def test_keeps_it_to_the_end_where_it_may_be_last(self):
        game = position(ROW, "JK S6 SA", "S5", "*", joker="force", joker_last=True)
        assert normal(game) == {"S6"}

    def test_takes_a_bridge(self):
        game = position(TWO_ROWS, self.LONG_HAND + " S9", "H6", "*", joker="bridge")
        assert normal(game) == {"JK:S8+S9"}

    def test_passes_rather_than_be_left_with_only_the_joker(self):
        row = "♠ A 2 3 4 5 6 7 _ . . . . ."
        assert normal(position(row, "JK S8", "*", joker="force")) == {"pass"}

    def test_late_in_a_duel_plays_the_card_that_could_be_forced_last(self):
        assert normal(position(ROW, "S6 S8 SK", "* JK", joker="force")) == {"S6"}
