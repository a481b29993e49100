"""The presets and every option in plain words, for forms and for the table."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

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
    "standard": Preset(
        _("Standard"),
        _("The usual Japanese rules: three free passes, and you may hold cards back."),
    ),
    "joker": Preset(_("Joker"), _("Standard, with a joker that forces out a card someone holds.")),
    "tunnel": Preset(
        _("Tunnel"), _("Standard, but a row that reaches the A carries on from the K, and back.")
    ),
    "joker_tunnel": Preset(_("Joker + Tunnel"), _("Standard, with both the joker and the tunnel.")),
    "western": Preset(
        _("Western (Fan Tan, Parliament)"),
        _("Play the 7s yourself. You must play if you can, and passes are not counted."),
    ),
    "chips": Preset(
        _("Fan Tan for chips"),
        _(
            "Western, for play chips. Each pass pays one into the pool. The first to finish takes "
            "the pool, and one chip for each card left in the other hands."
        ),
    ),
    "race": Preset(_("Race"), _("The ♠7 starts, and the first to finish ends the game.")),
    "only_when_stuck": Preset(
        _("Only when stuck"),
        _(
            "Pass only when you can’t play; two in a row eliminates you. Harsh at big tables: "
            "with six, a quarter of games knock someone out before their first card."
        ),
    ),
    CUSTOM: Preset(_("Custom"), _("Your own house rules. Every combination works.")),
}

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
        _("At the A and the K"),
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
}


def rules_name(rules: Rules) -> StrOrPromise:
    return PRESET_WORDS[rules.preset_name or CUSTOM].name


def in_force(rules: Rules) -> list[tuple[StrOrPromise, StrOrPromise]]:
    """Each option that matters under these rules, with its setting."""
    can_be_eliminated = rules.passes is not None or rules.passes_in_a_row is not None
    moot = {
        "joker_last": rules.joker == "none",
        "bonus_passes": rules.passes is None or not rules.lay_sevens,
        "last_pass_by_choice": not (can_be_eliminated and rules.hold_back),
        "eliminated_cards": not can_be_eliminated,
    }
    chips = PRESET_WORDS["chips"]
    return ([(chips.name, chips.about)] if rules.for_chips else []) + [
        (option.label, option.values[getattr(rules, name)])
        for name, option in OPTION_WORDS.items()
        if not moot.get(name)
    ]
