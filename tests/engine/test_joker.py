import pytest

from rules_engine import JOKER
from tests.engine.positions import after, assert_shows, cards, legal, position, suit_each

ROW = "♠ . . . . . _ 7 8 9 _ . . ."


class TestForce:
    def test_the_holder_puts_the_card_down_and_takes_the_joker(self):
        game = after(position(ROW, "JK SA", "*", "S10 SK", joker="force"), "JK:S10")
        assert_shows(game, "♠ . . . . . _ 7 8 9 10 _ . .")
        assert (game.hands[0], game.hands[2]) == (cards("SA"), cards("JK SK"))
        assert game.history[-1].answered_by == 2

    def test_play_goes_on_from_the_jokers_player(self):
        assert after(position(ROW, "JK SA", "*", "S10 SK", joker="force"), "JK:S10").turn == 1

    def test_the_receiver_may_use_it_later(self):
        game = after(position(ROW, "JK SA", "*", "S10 SK", joker="force"), "JK:S10 pass")
        assert legal(game) == {"JK:S6", "JK:SJ", "pass"}

    def test_the_seven_of_an_empty_row_can_be_forced(self):
        game = after(suit_each(joker="force", lay_sevens=False, opener="C7"), "C7 JK:H7")
        assert_shows(game, "♥ . . . . . _ 7 _ . . . . .")

    def test_not_on_the_spot_of_your_own_card(self):
        assert legal(position(ROW, "JK S6", "*", joker="force")) == {"S6", "JK:S10", "pass"}

    def test_a_player_whose_last_card_is_forced_is_not_out(self):
        game = after(position(ROW, "JK SA", "S10", "*", joker="force"), "JK:S10")
        assert (game.hands[1], game.seats[1].place, game.turn) == ({JOKER}, None, 1)

    def test_others_know_who_has_it_only_once_it_is_played(self):
        game = position(ROW, "JK SA", "*", "S10 SK", joker="force")
        assert [game.view(seat).joker_holder for seat in (0, 1)] == [0, None]
        assert after(game, "JK:S10").view(1).joker_holder == 2


class TestBridge:
    def test_the_joker_goes_with_a_card_beyond_the_spot_and_never_alone(self):
        game = position(ROW, "JK SJ SA", "*", joker="bridge")
        assert legal(game) == {"JK:S10+SJ", "pass"}
        game = after(game, "JK:S10+SJ")
        assert_shows(game, "♠ . . . . . _ 7 8 9 10 J _ .")
        assert game.hands[0] == cards("SA")
        assert JOKER in game.hands[1]

    def test_on_a_seven_either_neighbour_will_do(self):
        picture = """
            ♠ . . . . . . _ . . . . . .
            ♦ A 2 3 4 5 6 _ 8 9 10 J Q K
        """
        game = position(picture, "D7 SK", "JK S6 S8", "*", joker="bridge", lay_sevens=False)
        assert legal(after(game, "D7")) == {"JK:S7+S6", "JK:S7+S8", "pass"}

    @pytest.mark.parametrize(
        ("ends", "bridges"), [("closed", False), ("tunnel", True), ("linked", True)]
    )
    def test_ace_and_king_are_neighbours_unless_the_ends_are_closed(self, ends, bridges):
        row = "♠ _ 2 3 4 5 6 7 _ . . . . ."
        game = position(row, "JK SK SJ", "*", joker="bridge", ends=ends)
        assert ("JK:SA+SK" in legal(game)) is bridges

    def test_the_card_may_be_one_that_was_playable_already(self):
        picture = """
            ♠ A 2 3 4 5 6 7 8 _ _ J Q K
            ♥ . _ 3 4 5 6 7 8 9 10 J Q _
        """
        game = position(picture, "JK S10 HA", "*", joker="bridge", ends="linked")
        assert {"S10", "JK:S9+S10"} <= legal(game)


@pytest.mark.parametrize(
    ("joker", "hand", "move"), [("force", "JK", "JK:S10"), ("bridge", "JK SJ", "JK:S10+SJ")]
)
class TestTheJokerLast:
    def test_may_not_empty_your_hand(self, joker, hand, move):
        assert move not in legal(position(ROW, hand, "*", joker=joker))

    def test_takes_you_out_where_the_rules_allow(self, joker, hand, move):
        assert after(position(ROW, hand, "*", joker=joker, joker_last=True), move).places == (1, 2)


def test_left_with_only_the_joker_you_pass_until_eliminated():
    game = after(position(ROW, "JK S6", "*", joker="force", passes=1), "S6 S5 pass S4")
    assert legal(game) == {"pass"}
    assert after(game, "pass").seats[0].eliminated


@pytest.mark.parametrize(("joker", "move"), [("force", "JK:S10"), ("bridge", "JK:S10+SJ")])
def test_the_joker_on_a_face_down_card_spends_the_turn_and_marks_the_spot_dead(joker, move):
    options = {"eliminated_cards": "face_down", "passes_in_a_row": 2, "last_pass_by_choice": True}
    before = after(
        position(ROW, "S10", "JK SJ SA", "*", joker=joker, **options), "pass pass pass pass"
    )
    game = after(before, move)
    assert_shows(game, "♠ . . . . . _ 7 8 9 x . . .")
    assert (game.hands, game.turn) == (before.hands, 2)
    assert (game.seats[1].passes_used, game.seats[1].passes_in_a_row) == (1, 0)
    assert game.history[-1].found_dead_spot
    assert move not in legal(after(game, "S6"))
