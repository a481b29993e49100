"""The presets and every option in plain words, for forms and for the table."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import parse_qsl

from django.utils.translation import gettext_lazy as _

from games.words.scoring_words import SCORING_WORDS, scoring_words
from rules_engine import Rules

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Preset(NamedTuple):
    name: StrOrPromise
    about: StrOrPromise


class Option(NamedTuple):
    label: StrOrPromise
    values: dict[object, StrOrPromise]


CUSTOM = "custom"

PRESET_WORDS = {
    "standard": Preset(_("Standard"), _("Three free passes, and you may hold cards back.")),
    "joker": Preset(_("Joker"), _("Standard, with a joker that forces out a card someone holds.")),
    "tunnel": Preset(
        _("Tunnel"), _("Standard, but a row that reaches the A carries on from the K, and back.")
    ),
    "joker_tunnel": Preset(_("Joker + Tunnel"), _("Standard, with both the joker and the tunnel.")),
    "race": Preset(
        _("Race"), _("The first to finish ends the game. A fourth pass eliminates you.")
    ),
    "only_when_stuck": Preset(
        _("Only when stuck"),
        _(
            "Two passes in a row eliminate you. With six, a quarter of games lose someone "
            "before their first card."
        ),
    ),
    "western": Preset(
        _("Western"), _("Play the 7s yourself, and play if you can. Passes are free.")
    ),
    "chips": Preset(
        _("Fan Tan for chips"), _("Western, but each pass costs a chip, and the winner takes all.")
    ),
    "parliament": Preset(
        _("Parliament (British)"), _("The ace is high, and the player on the dealer’s left begins.")
    ),
    "badam_satti": Preset(
        _("Badam Satti (Indian)"),
        _("The ♥7 starts, and cards left in your hand count against you."),
    ),
    "pai_qi": Preset(
        _("Pai Qi (Chinese)"), _("When you can’t play, cover a card. The fewest covered pips win.")
    ),
    "ristiseiska": Preset(
        _("Ristiseiska (Finnish)"),
        _("When you can’t play, you are given a card. Each row starts 7, 6, 8."),
    ),
    "sjuan": Preset(
        _("Sjuan (Swedish)"),
        _("When you can’t play, you are given a card. An A or K earns another play."),
    ),
    CUSTOM: Preset(_("Custom"), _("Your own house rules.")),
}
TRADITIONS = (
    (_("From Japan"), "standard joker tunnel joker_tunnel race only_when_stuck"),
    (_("From America"), "western chips"),
    (_("From Britain"), "parliament"),
    (_("From India"), "badam_satti"),
    (_("From China"), "pai_qi"),
    (_("From Finland and Sweden"), "ristiseiska sjuan"),
    (_("From home"), CUSTOM),
)

OPTION_WORDS = {
    "passes": Option(
        _("Free passes"),
        {
            1: _("1, and the next eliminates you"),
            2: _("2, and the next eliminates you"),
            3: _("3, and the next eliminates you"),
            5: _("5, and the next eliminates you"),
            None: _("No limit"),
        },
    ),
    "hold_back": Option(
        _("Passing when you could play"),
        {True: _("Allowed"), False: _("Not allowed: play if you can")},
    ),
    "last_pass_by_choice": Option(
        _("A pass that would eliminate you"),
        {False: _("Only when you can’t play"), True: _("Also by choice")},
    ),
    "passes_in_a_row": Option(
        _("Two passes in a row"), {None: _("No penalty"), 2: _("Eliminate you")}
    ),
    "bonus_passes": Option(
        _("Bonus passes"), {False: _("None"), True: _("One for each 7 you lay out")}
    ),
    "lay_sevens": Option(
        _("The 7s"), {True: _("Laid out at the start"), False: _("Played on your turn")}
    ),
    "opener": Option(
        _("The first turn"),
        {
            "D7": _("Whoever was dealt the ♦7"),
            "S7": _("Whoever was dealt the ♠7"),
            "H7": _("Whoever was dealt the ♥7"),
            "C7": _("Whoever was dealt the ♣7"),
            "any": _("The player on the dealer’s left"),
        },
    ),
    "eliminated_cards": Option(
        _("An eliminated player’s cards"),
        {"face_up": _("Go face up on their spots"), "face_down": _("Leave the game unseen")},
    ),
    "joker": Option(
        _("The joker"),
        {
            "none": _("No joker"),
            "force": _("Forces out a card"),
            "bridge": _("Bridges a gap to your own card"),
        },
    ),
    "joker_last": Option(
        _("Finishing with the joker"), {False: _("Not allowed"), True: _("Allowed")}
    ),
    "ends": Option(
        _("At the ends of a row"),
        {
            "closed": _("The row ends"),
            "tunnel": _("Tunnel: wraps, other end closes"),
            "linked": _("Linked: wraps, other end stays open"),
        },
    ),
    "finish": Option(
        _("The game ends"),
        {
            "rank_all": _("When one player is left"),
            "first_out": _("When the first player finishes"),
        },
    ),
    "ace": Option(_("The ace"), {"low": _("Low, below the 2"), "high": _("High, above the K")}),
    "scoring": Option(_("Scoring"), {key: words.choice for key, words in SCORING_WORDS.items()}),
    "stuck": Option(
        _("When you can’t play"),
        {"pass": _("You pass"), "cover": _("You cover a card"), "take": _("You are given a card")},
    ),
    "six_then_eight": Option(
        _("After a 7"), {False: _("The 6 or the 8"), True: _("The 6, and then the 8")}
    ),
    "extra_play": Option(
        _("A card that ends a row"), {False: _("Earns nothing"), True: _("Earns another play")}
    ),
}
OPTION_GROUPS = (
    (_("Being stuck"), "stuck six_then_eight extra_play"),
    (_("Starting"), "lay_sevens opener"),
    (_("The cards"), "ace ends joker joker_last"),
    (
        _("Passing"),
        "passes hold_back passes_in_a_row bonus_passes last_pass_by_choice eliminated_cards",
    ),
    (_("Winning"), "scoring finish"),
)

# What a value decides of the options that the form then hides.
_ENDS_EARLY = _("So the game is set to end when the first player finishes.")
_MUST_PLAY = _("You must play if you can, and there is no joker or tunnel.")
NOTES: dict[str, dict[str, tuple[StrOrPromise, ...]]] = {
    "stuck": {
        "cover": (_MUST_PLAY, SCORING_WORDS["covered"].about),
        "take": (_MUST_PLAY, _("The player before you chooses the card.")),
    },
    "scoring": {way: (SCORING_WORDS[way].about, _ENDS_EARLY) for way in ("chips", "pips")},
}

_NOT_PASSING = ("stuck=cover", "stuck=take")
_NO_LIMIT = "passes=none&passes_in_a_row=none"
# The cases in which an option is decided by the others, or changes nothing.
# Each case has a selector in site.css, so that the form needs no script to hide the option.
MOOT_IF: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("six_then_eight", "extra_play"), ("stuck=pass", "stuck=cover")),
    **dict.fromkeys(("ends", "joker", "passes", "hold_back", "passes_in_a_row"), _NOT_PASSING),
    "joker_last": (*_NOT_PASSING, "joker=none"),
    "bonus_passes": (*_NOT_PASSING, "passes=none", "lay_sevens=false"),
    "last_pass_by_choice": (*_NOT_PASSING, _NO_LIMIT, "hold_back=false"),
    "eliminated_cards": (*_NOT_PASSING, _NO_LIMIT),
    "scoring": ("stuck=cover",),
    "finish": ("stuck=cover", "scoring=chips", "scoring=pips"),
}


def rules_name(rules: Rules) -> StrOrPromise:
    return PRESET_WORDS[rules.preset_name or CUSTOM].name


def as_field(value: object) -> str:
    return str(value).lower()


def as_fields(rules: Rules) -> dict[str, str]:
    return {name: as_field(value) for name, value in asdict(rules).items()}


def settings(rules: Rules) -> dict[str, tuple[StrOrPromise, StrOrPromise]]:
    """Each option that matters under these rules, with its label and its setting."""
    chosen = as_fields(rules).items()
    moot = {
        name
        for name, cases in MOOT_IF.items()
        if any(set(parse_qsl(case)) <= chosen for case in cases)
    }
    # Players need to know these even where nobody chose them.
    moot -= {"hold_back"} if rules.stuck == "cover" else {"hold_back", "finish"}
    return {
        name: (OPTION_WORDS[name].label, OPTION_WORDS[name].values[getattr(rules, name)])
        for _group, names in OPTION_GROUPS
        for name in names.split()
        if name not in moot
    }


def in_force(rules: Rules) -> list[tuple[StrOrPromise, StrOrPromise]]:
    lines, words = list(settings(rules).values()), scoring_words(rules)
    return [*lines, (words.unit, words.about)] if words.about else lines
