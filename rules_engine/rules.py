"""The options of a game, and the presets."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal

from rules_engine.cards import ACE, KING, Card

MIN_PLAYERS, MAX_PLAYERS = 2, 6

# The options that combine freely and that every record names, each with Standard first.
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

SCORINGS = ("places", "chips", "pips", "covered")
# Every value of every field of `Rules`.
ALL_OPTIONS: Mapping[str, tuple[object, ...]] = {
    **OPTIONS,
    "opener": (*OPTIONS["opener"], "any"),
    "ace": ("low", "high"),
    "scoring": SCORINGS,
    "stuck": ("pass", "cover", "take"),
    "six_then_eight": (False, True),
    "extra_play": (False, True),
}
_PLAY_IF_YOU_CAN: Mapping[str, Any] = {
    "passes": None,
    "passes_in_a_row": None,
    "hold_back": False,
    "joker": "none",
    "ends": "closed",
}
# What an option's value needs of the other options.
NEEDS: Mapping[tuple[str, object], Mapping[str, Any]] = {
    ("stuck", "cover"): {**_PLAY_IF_YOU_CAN, "scoring": "covered", "finish": "rank_all"},
    ("stuck", "take"): _PLAY_IF_YOU_CAN,
    ("scoring", "chips"): {"finish": "first_out"},
    ("scoring", "pips"): {"finish": "first_out"},
    ("scoring", "covered"): {"stuck": "cover"},
    ("six_then_eight", True): {"stuck": "take"},
    ("extra_play", True): {"stuck": "take"},
}
_WESTERN: Mapping[str, Any] = {"passes": None, "hold_back": False, "lay_sevens": False}
_FAN_TAN: Mapping[str, Any] = {**_WESTERN, "finish": "first_out"}

Ends = Literal["closed", "tunnel", "linked"]
Ace = Literal["low", "high"]


class UnmetNeed(ValueError):
    """`option`, a name and a value, cannot do without `needed`."""

    def __init__(self, option: tuple[str, object], needed: tuple[str, object]) -> None:
        super().__init__("{}={!r} needs {}={!r}".format(*option, *needed))
        self.option, self.needed = option, needed


@dataclass(frozen=True, kw_only=True)
class Rules:
    """One combination of options. Every valid combination ends."""

    passes: int | None = 3
    hold_back: bool = True
    last_pass_by_choice: bool = False
    passes_in_a_row: int | None = None
    bonus_passes: bool = False
    lay_sevens: bool = True
    opener: Literal["D7", "S7", "H7", "C7", "any"] = "D7"
    eliminated_cards: Literal["face_up", "face_down"] = "face_up"
    joker: Literal["none", "force", "bridge"] = "none"
    joker_last: bool = False
    ends: Ends = "closed"
    finish: Literal["rank_all", "first_out"] = "rank_all"
    ace: Ace = "low"
    scoring: Literal["places", "chips", "pips", "covered"] = "places"
    stuck: Literal["pass", "cover", "take"] = "pass"
    six_then_eight: bool = False
    extra_play: bool = False

    def __post_init__(self) -> None:
        for name, values in ALL_OPTIONS.items():
            given = getattr(self, name)
            # Types too, because True == 1.
            if not any(given == value and type(given) is type(value) for value in values):
                allowed = ", ".join(map(repr, values))
                raise ValueError(f"{name} cannot be {given!r}: choose from {allowed}")
        for (name, value), needs in NEEDS.items():
            for other, needed in needs.items():
                if getattr(self, name) == value and getattr(self, other) != needed:
                    raise UnmetNeed((name, value), (other, needed))

    @property
    def opening_card(self) -> Card | None:
        """Whoever is dealt it has the first turn."""
        return None if self.opener == "any" else Card.parse(self.opener)

    def rank(self, card: Card) -> int:
        """From 1 to 13, or from 2 to 14 with the ace high."""
        return KING + 1 if card.rank == ACE and self.ace == "high" else card.rank

    def in_order(self, cards: Iterable[Card]) -> list[Card]:
        """As they lie on the layout, with the joker last."""
        return sorted(cards, key=lambda card: (card // 13, self.rank(card)))

    @staticmethod
    def preset(name: str) -> Rules:
        try:
            return ALL_PRESETS[name]
        except KeyError:
            raise ValueError(f"no preset {name!r}: choose from {', '.join(ALL_PRESETS)}") from None

    @staticmethod
    def fitting(options: Mapping[str, Any]) -> Rules:
        """From options that may clash. What happens when you are stuck counts first."""
        fitted = asdict(Rules()) | dict(options)
        for (name, value), needs in NEEDS.items():
            if fitted[name] == value and needs.get("stuck", fitted["stuck"]) != fitted["stuck"]:
                fitted[name] = ALL_OPTIONS[name][0]
            elif fitted[name] == value:
                fitted |= needs
        return Rules(**fitted)

    @property
    def preset_name(self) -> str | None:
        """The preset that these rules equal, if any."""
        return _PRESET_NAMES.get(self)

    def as_dict(self) -> dict[str, Any]:
        """Those from `ace` on only when not Standard, so that other records stay as they were."""
        return {
            name: value
            for name, value in asdict(self).items()
            if name in OPTIONS or value != ALL_OPTIONS[name][0]
        }


# The presets that need only OPTIONS.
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
ALL_PRESETS: Mapping[str, Rules] = {
    **PRESETS,
    "chips": CHIPS,
    "parliament": Rules(**_FAN_TAN, ace="high", opener="any"),
    "badam_satti": Rules(**_FAN_TAN, opener="H7", scoring="pips"),
    "pai_qi": Rules(**_WESTERN, opener="S7", stuck="cover", scoring="covered"),
    "ristiseiska": Rules(
        **_WESTERN, opener="C7", stuck="take", six_then_eight=True, extra_play=True
    ),
    "sjuan": Rules(**_WESTERN, opener="H7", stuck="take", extra_play=True),
}
_PRESET_NAMES = {rules: name for name, rules in ALL_PRESETS.items()}
