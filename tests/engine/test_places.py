import pytest

from rules_engine import IllegalMove
from rules_engine.scoring import Standing, standings
from tests.engine.positions import after, position

ROW = "♠ . . . . . _ 7 _ . . . . ."


def test_play_goes_on_until_one_player_holds_cards():
    game = after(position(ROW, "S5", "S6", "*"), "pass S6 S8")
    assert (game.is_over, game.places) == (False, ())
    game = after(game, "S5")
    assert (game.is_over, game.places) == (True, (2, 1, 3))


def test_first_out_stops_the_game_and_equal_hands_share_a_place():
    game = after(position(ROW, "S6", "SA S2", "*", "SQ SK", finish="first_out"), "S6")
    assert (game.places, game.points) == ((1, 2, 4, 2), (3, 2, 0, 2))


def test_the_joker_counts_among_the_cards_left():
    game = position(ROW, "S6", "SA JK", "SK", "*", finish="first_out", joker="force")
    assert after(game, "S6").places == (1, 3, 2, 4)


def test_an_elimination_does_not_stop_a_race():
    game = position(ROW, "SA", "SK", "*", finish="first_out", passes=1)
    assert not after(game, "pass pass S6 pass").is_over


def test_a_lone_survivor_is_first_and_the_earliest_eliminated_last():
    game = after(position(ROW, "SA", "SK", "*", passes=1), "pass pass S6 pass pass")
    assert game.places == (3, 2, 1)


def test_those_out_come_first_then_those_holding_cards_then_the_eliminated():
    game = after(position(ROW, "SA", "*", "S5 S4", passes=1), "pass S6 S5 pass S8 S4")
    assert game.places == (3, 2, 1)


def test_a_finished_game_has_no_moves():
    game = after(position(ROW, "S6", "*"), "S6")
    assert game.legal_moves() == ()
    with pytest.raises(IllegalMove, match="the game is over"):
        game.play("pass")


def test_the_highest_total_wins_a_match():
    assert standings([(1, 2, 3, 4), (4, 2, 1, 3), (4, 2, 3, 1)], 4) == (
        Standing(points=3, firsts=1, place=4),
        Standing(points=6, firsts=0, place=1),
        Standing(points=5, firsts=1, place=2),
        Standing(points=4, firsts=1, place=3),
    )


def test_equal_totals_are_split_by_first_places_and_otherwise_shared():
    table = standings([(1, 2, 3), (3, 2, 1)], 3)
    assert [(seat.points, seat.place) for seat in table] == [(2, 1), (2, 3), (2, 1)]
