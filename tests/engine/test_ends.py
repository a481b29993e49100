import pytest

from tests.engine.positions import after, assert_shows, cards, position

NEAR_ACE = "♠ _ 2 3 4 5 6 7 8 _ . . . ."
NEAR_KING = "♠ . . . . _ 6 7 8 9 10 J Q _"


@pytest.mark.parametrize(
    ("ends", "row"),
    [
        ("closed", "♠ A 2 3 4 5 6 7 8 _ . . . ."),
        ("tunnel", "♠ A 2 3 4 5 6 7 8 . . . . _"),
        ("linked", "♠ A 2 3 4 5 6 7 8 _ . . . _"),
    ],
)
def test_the_run_reaches_the_ace(ends, row):
    assert_shows(after(position(NEAR_ACE, "SA SJ", "*", ends=ends), "SA"), row)


@pytest.mark.parametrize(
    ("ends", "row"),
    [
        ("closed", "♠ . . . . _ 6 7 8 9 10 J Q K"),
        ("tunnel", "♠ _ . . . . 6 7 8 9 10 J Q K"),
        ("linked", "♠ _ . . . _ 6 7 8 9 10 J Q K"),
    ],
)
def test_the_run_reaches_the_king(ends, row):
    assert_shows(after(position(NEAR_KING, "SK S3", "*", ends=ends), "SK"), row)


def test_a_tunnel_fills_the_closed_end_last():
    game = after(position(NEAR_ACE, "SA SQ S10 S9", "*", ends="tunnel"), "SA SK SQ pass")
    assert_shows(game, "♠ A 2 3 4 5 6 7 8 . . _ Q K")
    assert game.layout.closed_ends == cards("S9")
    game = after(position(NEAR_ACE, "SA SQ S10", "*", ends="tunnel"), "SA SK SQ SJ S10")
    assert not game.layout.closed_ends
    assert game.layout.open == cards("S9")


@pytest.mark.parametrize(
    ("ends", "row"),
    [("tunnel", "♠ A 2 3 4 5 6 7 8 . . . _ K"), ("linked", "♠ A 2 3 4 5 6 7 8 _ . . _ K")],
)
def test_a_stranded_ace_sets_off_nothing_until_the_run_reaches_it(ends, row):
    game = position("♠ A 2 _ 4 5 6 7 8 _ . . . K", "S3 SJ", "*", ends=ends)
    assert game.layout.stranded == cards("SA S2 SK")
    assert_shows(after(game, "S3"), row)
