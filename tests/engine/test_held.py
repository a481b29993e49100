"""Examples only: test_properties.py holds the chips to their definition in random games."""

from rules_engine import Card
from tests.engine.positions import after, position

ROW = "♠ . . . . . _ 7 _ . . . . ."
S6, S9 = Card.parse("S6"), Card.parse("S9")


def chips(game):
    return game.view(None).held


def test_a_chip_shows_once_everyone_has_had_two_turns_and_then_counts_up():
    game = after(position(ROW, "S6 S8 S10 SQ", "*"), "S8 S9 S10")
    assert chips(game) == {}
    assert chips(after(game, "SJ")) == {S6: 2}
    assert chips(after(game, "SJ SQ SK")) == {S6: 3}


def test_rounds_count_from_when_the_spot_opened():
    game = after(position(ROW, "S6 S9", "*", passes=5), "pass S8 pass pass pass pass")
    assert chips(game) == {S6: 3, S9: 2}


def test_the_chip_goes_when_the_card_is_played():
    assert chips(after(position(ROW, "S6 S8 S10", "*"), "S8 S9 S10 SJ pass SQ")) == {S6: 3}
    assert chips(after(position(ROW, "S6 S8 S10 SA", "*"), "S8 S9 S10 SJ S6")) == {}


def test_a_player_who_is_out_does_not_hold_up_the_count():
    game = after(position(ROW, "S8", "S9 SJ SA", "*"), "S8 S9 S10 SJ SQ")
    assert chips(game) == {S6: 2}


def test_a_card_removed_face_down_shows_as_held_too():
    options = {"eliminated_cards": "face_down", "passes": 1, "last_pass_by_choice": True}
    game = after(position(ROW, "S6", "S8 S10 SA", "*", **options), "pass S8 S9 pass S10 SJ")
    assert chips(game) == {S6: 2}
