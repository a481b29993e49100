import pytest

from rules_engine import Game, PassBar, Rules
from rules_engine.cards import DECK, SEVENS
from tests.engine.positions import after, legal, position, suit_each

ROW = "♠ . . . . . _ 7 _ . . . . ."
SEVEN_LEFT = "S8 S9 S10 SJ SQ SK S6"


def bar(game):
    return game.view(game.turn).pass_bar


def test_with_no_play_passing_is_the_only_move():
    assert legal(position(ROW, "SA", "*", hold_back=False)) == {"pass"}


def test_nobody_else_can_tell_a_forced_pass_from_a_chosen_one():
    forced = after(position(ROW, "SA", "S6", "*"), "pass")
    chosen = after(position(ROW, "S6", "SA", "*"), "pass")
    assert forced.view(2) == chosen.view(2)


@pytest.mark.parametrize("passes", [1, 2, 3, 5])
def test_one_pass_more_than_the_limit_eliminates(passes):
    game = position(ROW, "SA", "*", passes=passes)
    for card in SEVEN_LEFT.split()[:passes]:
        game = after(game, f"pass {card}")
    assert (game.seats[0].passes_left, game.seats[0].eliminated) == (0, False)
    assert after(game, "pass").seats[0].eliminated


def test_a_chosen_pass_counts_like_a_forced_one():
    assert after(position(ROW, "S6", "*"), "pass").seats[0].passes_left == 2


def test_without_a_limit_passing_never_eliminates():
    game = position(ROW, "SA", "*", passes=None)
    for card in SEVEN_LEFT.split():
        game = after(game, f"pass {card}")
    assert (game.seats[0].passes_used, game.seats[0].eliminated) == (7, False)


def test_without_holding_back_you_play_when_you_can():
    game = position(ROW, "S6 SA", "*", hold_back=False)
    assert (legal(game), bar(game)) == ({"S6"}, PassBar.NO_HOLDING_BACK)


@pytest.mark.parametrize("limit", [{"passes": 1}, {"passes_in_a_row": 2}])
class TestThePassThatWouldEliminate:
    def test_is_barred_when_you_can_play(self, limit):
        game = after(position(ROW, "S6 SA", "*", **limit), "pass S8")
        assert (legal(game), bar(game)) == ({"S6"}, PassBar.LAST_PASS)

    def test_may_be_a_choice(self, limit):
        game = position(ROW, "S6 SA", "*", last_pass_by_choice=True, **limit)
        assert after(game, "pass S8 pass").seats[0].eliminated

    def test_is_no_choice_without_holding_back(self, limit):
        game = position(ROW, "S9 SA", "*", last_pass_by_choice=True, hold_back=False, **limit)
        assert legal(after(game, "pass S8")) == {"S9"}


def test_two_passes_in_a_row_eliminate_even_with_free_passes_left():
    game = position(ROW, "SA", "*", passes=5, passes_in_a_row=2)
    assert after(game, "pass S8 pass").seats[0].eliminated


def test_a_play_resets_passes_in_a_row():
    game = after(position(ROW, "S9 SA", "*", passes_in_a_row=2), "pass S8 S9 S10 pass")
    assert not game.seats[0].eliminated


def test_a_card_forced_out_does_not_reset_passes_in_a_row():
    game = position(ROW, "S6 SA", "* JK", joker="force", passes_in_a_row=2)
    assert after(game, "pass JK:S6").view(0).pass_eliminates


def test_each_seven_laid_out_gives_a_bonus_pass():
    rest = [card for card in DECK if card not in SEVENS]
    hands = [[*SEVENS[:3], *rest[:15]], [SEVENS[3], *rest[15:31]], rest[31:]]
    game = Game.from_hands(Rules(bonus_passes=True), hands)
    assert [seat.passes_left for seat in game.seats] == [6, 4, 3]


def test_bonus_passes_need_laid_sevens_and_a_limit():
    assert suit_each(bonus_passes=True, lay_sevens=False).seats[0].passes_left == 3
    assert suit_each(bonus_passes=True, passes=None).seats[0].passes_left is None


def test_a_joker_move_counts_as_a_play_that_must_be_made():
    game = position(ROW, "JK SA", "*", joker="force", hold_back=False)
    assert legal(game) == {"JK:S6", "JK:S8"}


class TestStandOff:
    def test_after_a_round_of_passes_nobody_may_hold_back_until_someone_plays(self):
        game = after(position(ROW, "SA", "S6 S2", "*", passes=None), "pass pass pass")
        assert legal(game) == {"pass"}
        game = after(game, "pass")
        assert (legal(game), bar(game)) == ({"S6"}, PassBar.STAND_OFF)
        assert "pass" in legal(after(game, "S6"))

    def test_only_players_holding_cards_are_counted(self):
        game = after(position(ROW, "S6", "S5 SA", "*", passes=None), "S6 pass")
        assert "pass" in legal(game)
        assert legal(after(game, "pass")) == {"S5"}

    @pytest.mark.parametrize(
        "limit", [{"passes": 3}, {"passes": None, "passes_in_a_row": 2}], ids=str
    )
    def test_does_not_apply_under_a_limit(self, limit):
        game = position(ROW, "S6 SA", "*", last_pass_by_choice=True, **limit)
        assert legal(after(game, "pass pass")) == {"S6", "pass"}
