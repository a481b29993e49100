from rules_engine import JOKER
from tests.engine.positions import after, assert_shows, cards, legal, position

ROW = "♠ . . . . . _ 7 _ . . . . ."


def seat_0_eliminated(picture, *hands, **options):
    game = position(picture, *hands, passes_in_a_row=2, last_pass_by_choice=True, **options)
    return after(game, "pass pass pass pass")


def test_an_eliminated_player_takes_no_more_turns():
    game = after(seat_0_eliminated(ROW, "SA", "S6 S5", "*"), "S6 S8")
    assert game.turn == 1


def test_face_up_cards_go_to_their_spots_and_stranded_ones_open_nothing():
    game = seat_0_eliminated(ROW, "S6 S10 SJ SK", "S8 SA", "*")
    assert_shows(game, "♠ . . . . _ 6 7 _ . 10 J . K")
    assert game.layout.stranded == cards("S10 SJ SK")


def test_stranded_cards_join_when_the_run_reaches_them():
    game = after(seat_0_eliminated(ROW, "S9 S10 SQ", "S8 SA", "*"), "S8")
    assert_shows(game, "♠ . . . . . _ 7 8 9 10 _ Q .")
    assert game.layout.stranded == cards("SQ")


def test_a_face_up_seven_starts_its_row_at_once():
    picture = """
        ♠ . . . . . . _ . . . . . .
        ♦ . . . . . . _ . . . . . .
    """
    game = position(
        picture, "D7 S7 S8", "D6 D5 DA", "*", lay_sevens=False, passes=1, last_pass_by_choice=True
    )
    assert_shows(after(game, "D7 D6 D8 pass D5 D9 pass"), "♠ . . . . . _ 7 8 _ . . . .")


def test_a_face_down_card_blocks_its_row_for_good():
    game = after(seat_0_eliminated(ROW, "S9", "S8 S10", "*", eliminated_cards="face_down"), "S8 S6")
    assert_shows(game, "♠ . . . . _ 6 7 8 _ . . . .")
    assert legal(game) == {"pass"}


def test_a_wrap_reaches_the_cards_behind_a_face_down_one():
    row = "♠ _ 2 3 4 5 6 7 _ . . . . ."
    game = seat_0_eliminated(row, "S8", "SA S9", "*", eliminated_cards="face_down", ends="linked")
    assert "SK" in legal(after(game, "SA"))


def test_no_player_is_told_the_face_down_cards():
    one = seat_0_eliminated(ROW, "S8", "S6", "*", eliminated_cards="face_down")
    other = seat_0_eliminated(ROW, "SK", "S6", "*", eliminated_cards="face_down")
    assert one.view(1) == other.view(1)


def test_an_eliminated_players_joker_leaves_the_game():
    game = seat_0_eliminated(ROW, "JK SA", "S6", "*", joker="force")
    assert game.removed == {JOKER}
    assert game.history[-1].revealed == tuple(cards("SA"))
    assert not any(JOKER in hand for hand in game.hands)
