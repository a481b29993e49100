import pytest
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from accounts.models import User
from accounts.names import clean_name, initials

FAMILY = "👨\u200d👩\u200d👧\u200d👦"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize(
    "name",
    [
        *["山田 太郎", "مريم", "שרה", "می\u200cخواهم", "लक्ष्मी", "น้ำผึ้ง", "မြှော်", "བསྒྲུབས", "Nguyễn"],
        *["<b>Ann</b>", "=1+1", "❤\ufe0f", SCOTLAND, FAMILY * 24, "x" * 24, "7"],
        *["Young", "Cpunk", "You too", "Yu"],
    ],
)
def test_a_name_is_kept_as_typed(name):
    assert clean_name(name) == name


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Ann \t\u3000 Lee\n", "Ann Lee"),
        ("\u202eAnn\u2066\x00\x1b", "Ann"),
        ("A\u200bnn\ud800", "Ann"),
        ("e\u0301", "é"),
        ("Ann\u3164\u2800", "Ann"),
    ],
)
def test_a_name_is_tidied(typed, kept):
    assert clean_name(typed) == kept


REFUSED = {
    "empty": ["", " \u3000"],
    "invisible": ["\u200b", "\u200d\u200c", "\u3164", "\u2800", "\ufe0f", "\u0301", "\u115f\u1160"],
    "too_long": ["x" * 25, FAMILY * 25, "a" + "\u200d" * 200, "x" * 100_000],
    "marks": ["Z" + "\u0353" * 9, "Z" + "\u0353\u200d" * 9],
    "reserved": [
        *["CPU (Alice)", "CPU Normal"],
        *["CPU1", "ｃｐｕ 2", "СРU3", "cpu", "C.P.U-4", "CPUl", "𝐂𝐏𝐔𝟏", "CP\u200dU1", "CPU1 Hard"],
        *["You", " YOU ", "Yоu", "Υου", "(you)", "Y0u"],
    ],
}


@pytest.mark.parametrize(
    ("code", "name"),
    [pytest.param(c, n, id=f"{c}-{n[:12]}") for c, names in REFUSED.items() for n in names],
)
def test_a_bad_name_is_told_why(code, name):
    with pytest.raises(ValidationError) as refusal:
        clean_name(name)
    assert refusal.value.code == code


@given(st.text())
def test_any_account_has_a_name_that_can_be_seated(username):
    name = User(pk=1, username=username).name
    assert clean_name(name) == name


def test_the_name_is_the_display_name_or_else_the_username():
    assert User(username="ada", display_name="Countess").name == "Countess"
    assert User(username="a" * 40).name == "a" * 24
    assert User(pk=5, username="CPU1").name == "Player 5"


@pytest.mark.parametrize(
    ("name", "letters"),
    [
        ("ada king lovelace", "AL"),
        ("_ada", "A"),
        ("山田 太郎", "山"),
        (FAMILY, FAMILY),
        ("!?", "!"),
    ],
)
def test_initials(name, letters):
    assert initials(name) == letters
