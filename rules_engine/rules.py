"""The options of a game, and the presets."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

MIN_PLAYERS, MAX_PLAYERS = 2, 6

# Every option's values, Standard first.
OPTIONS: Mapping[str, tuple[object, ...]] = {
    "passes": (3, 1, 2, 5, None),
    "hold_back": (True, False),
    "last_pass_by_choice": (False, True),
    "passes_in_a_row": (None, 2),
    "bonus_passes": (False, True),
    "lay_sevens": (True, False),
    "opener": ("D7", "S7", "H7", "C7"),
    "eliminated_cards": ("face_up", "face_down"),
    "joker": ("none", "force", "bridge"),
    "joker_last": (False, True),
    "ends": ("closed", "tunnel", "linked"),
    "finish": ("rank_all", "first_out"),
}

SCORINGS = ("places", "chips")
_WESTERN: Mapping[str, Any] = {"passes": None, "hold_back": False, "lay_sevens": False}
_FAN_TAN: Mapping[str, Any] = {**_WESTERN, "finish": "first_out"}

Ends = Literal["closed", "tunnel", "linked"]


@dataclass(frozen=True, kw_only=True)
class Rules:
    """One combination of options. Every combination is valid and ends."""

    passes: int | None = 3
    hold_back: bool = True
    last_pass_by_choice: bool = False
    passes_in_a_row: int | None = None
    bonus_passes: bool = False
    lay_sevens: bool = True
    opener: Literal["D7", "S7", "H7", "C7"] = "D7"
    eliminated_cards: Literal["face_up", "face_down"] = "face_up"
    joker: Literal["none", "force", "bridge"] = "none"
    joker_last: bool = False
    ends: Ends = "closed"
    finish: Literal["rank_all", "first_out"] = "rank_all"
    scoring: Literal["places", "chips"] = "places"  # chips go only with the rules in CHIPS

    def __post_init__(self) -> None:
        for name, values in OPTIONS.items():
            given = getattr(self, name)
            # Types too, because True == 1.
            if not any(given == value and type(given) is type(value) for value in values):
                allowed = ", ".join(map(repr, values))
                raise ValueError(f"{name} cannot be {given!r}: choose from {allowed}")
        if self.scoring not in SCORINGS:
            raise ValueError(f"scoring cannot be {self.scoring!r}: choose 'places' or 'chips'")
        if self.for_chips and replace(self, scoring="places") != Rules(**_FAN_TAN):
            raise ValueError("chips go only with the Western rules and finish='first_out'")

    @property
    def for_chips(self) -> bool:
        return self.scoring == "chips"

    @property
    def passes_are_free(self) -> bool:
        """A pass costs nothing, and gives nothing away, since nobody may hold back."""
        return not (self.passes or self.passes_in_a_row or self.hold_back or self.for_chips)

    @staticmethod
    def preset(name: str) -> Rules:
        try:
            return _NAMED[name]
        except KeyError:
            raise ValueError(f"no preset {name!r}: choose from {', '.join(_NAMED)}") from None

    @property
    def preset_name(self) -> str | None:
        """The preset that these rules equal, if any."""
        return _PRESET_NAMES.get(self)

    def as_dict(self) -> dict[str, Any]:
        """Every option; `scoring` only for chips, so that other records stay as they were."""
        return {name: value for name, value in asdict(self).items() if value != "places"}


PRESETS: Mapping[str, Rules] = {
    "standard": Rules(),
    "joker": Rules(joker="force"),
    "tunnel": Rules(ends="tunnel"),
    "joker_tunnel": Rules(joker="force", ends="tunnel"),
    "western": Rules(**_WESTERN),
    "race": Rules(opener="S7", finish="first_out", last_pass_by_choice=True),
    "only_when_stuck": Rules(
        opener="S7", finish="first_out", passes=None, hold_back=False, passes_in_a_row=2
    ),
}
CHIPS = Rules(**_FAN_TAN, scoring="chips")
_NAMED = {**PRESETS, "chips": CHIPS}
_PRESET_NAMES = {rules: name for name, rules in _NAMED.items()}
