import pytest

from rules_engine import IllegalMove, MalformedMove, Move
from tests.engine.positions import after, assert_shows, cards, legal, position, suit_each

ROW = "♠ . . . . _ 6 7 8 _ . . . ."


def test_a_turn_is_a_card_on_an_open_spot_or_a_pass():
    assert legal(position(ROW, "S5 S4 S9 SK", "*")) == {"S5", "S9", "pass"}


def test_a_card_opens_the_next_spot_outward():
    game = after(position(ROW, "S5 SK", "*"), "S5")
    assert_shows(game, "♠ . . . _ 5 6 7 8 _ . . . .")
    assert game.hands[0] == cards("SK")


def test_seats_play_in_rising_order():
    game = after(suit_each(), "D6 C6 S6 H6 D5")
    assert [turn.seat for turn in game.history] == [2, 3, 0, 1, 2]


def test_the_last_card_takes_you_out_and_you_get_no_more_turns():
    game = after(position(ROW, "S5", "S4 S3", "*"), "S5 S4 S9")
    assert game.history[0].went_out
    assert (game.seats[0].place, game.turn) == (1, 1)


@pytest.mark.parametrize("text", ["S7", "HA", "D10", "pass", "JK:H8", "JK:S10+SJ", "JK:SA+S2"])
def test_a_move_prints_as_its_notation(text):
    assert str(Move.parse(text)) == text


@pytest.mark.parametrize("text", ["", "S1", "s7", "JK", "JK:", "JK:JK", "JK:S9+", "S5+S4", None])
def test_text_that_is_no_move_is_malformed(text):
    with pytest.raises(MalformedMove, match="is not a move"):
        suit_each().play(text)


@pytest.mark.parametrize(
    ("hands", "move", "message"),
    [
        (("S5 SK JK", "*"), "SK", "♠K is not playable"),
        (("S5 SK JK", "*"), "S9", "♠9 is not playable: it is not in this player's hand"),
        (("S5 SK JK", "*"), "JK:SQ", "the joker is not playable on ♠Q"),
        (("S5 SK JK", "*"), "JK:S9+SK", "the joker is not playable on ♠9 with ♠K"),
        (("S5 SK", "* JK"), "JK:S9", "the joker is not in this player's hand"),
        (
            ("S5 SK", "* JK"),
            "pass",
            "passing is not allowed: these rules make you play when you can",
        ),
    ],
)
def test_an_illegal_move_is_told_why(hands, move, message):
    with pytest.raises(IllegalMove) as caught:
        position(ROW, *hands, joker="force", hold_back=False).play(move)
    assert str(caught.value) == message
    assert not isinstance(caught.value, MalformedMove)


def test_a_watcher_and_a_waiting_seat_have_no_moves():
    game = suit_each()
    assert game.view(None).hand == frozenset()
    assert game.view(None).legal_moves() == game.view(0).legal_moves() == ()


@pytest.mark.parametrize("seat", [-1, 4])
def test_there_is_no_view_from_a_seat_that_does_not_exist(seat):
    with pytest.raises(ValueError, match="no seat"):
        suit_each().view(seat)
