import pytest

from rules_engine import PRESETS, Rules

STANDARD = {
    "passes": 3,
    "hold_back": True,
    "last_pass_by_choice": False,
    "passes_in_a_row": None,
    "bonus_passes": False,
    "lay_sevens": True,
    "opener": "D7",
    "eliminated_cards": "face_up",
    "joker": "none",
    "joker_last": False,
    "ends": "closed",
    "finish": "rank_all",
}
RACE = {"opener": "S7", "finish": "first_out"}
DIFFERENCES = {
    "standard": {},
    "joker": {"joker": "force"},
    "tunnel": {"ends": "tunnel"},
    "joker_tunnel": {"joker": "force", "ends": "tunnel"},
    "western": {"passes": None, "hold_back": False, "lay_sevens": False},
    "race": RACE | {"last_pass_by_choice": True},
    "only_when_stuck": RACE | {"passes": None, "hold_back": False, "passes_in_a_row": 2},
}


@pytest.mark.parametrize("name", PRESETS | DIFFERENCES)
def test_a_preset_differs_from_standard_as_documented(name):
    assert Rules.preset(name).as_dict() == STANDARD | DIFFERENCES[name]
    assert Rules(**DIFFERENCES[name]).preset_name == name


def test_custom_rules_have_no_preset_name():
    assert Rules(passes=5).preset_name is None


def test_an_unknown_preset_is_refused():
    with pytest.raises(ValueError, match="no preset 'poker'"):
        Rules.preset("poker")


@pytest.mark.parametrize(
    ("name", "value"), [("passes", 4), ("passes", True), ("hold_back", 1), ("ends", "open")]
)
def test_a_value_outside_an_option_is_refused(name, value):
    with pytest.raises(ValueError, match=f"{name} cannot be"):
        Rules(**{name: value})
