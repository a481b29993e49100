"""How each way of scoring is named and shown."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.words import signed
from rules_engine import Rules

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class ScoringWords(NamedTuple):
    choice: StrOrPromise  # as a setting
    unit: StrOrPromise
    in_words: Callable[[int], str]  # of a figure as it is shown
    about: StrOrPromise = ""
    items: Mapping[str, StrOrPromise] = {}  # the parts of a game's score that get a column
    has_sign: bool = False
    way: int = 1  # -1 shows a loss as a penalty, without its minus sign

    def figure(self, points: int) -> str:
        return signed(points) if self.has_sign else str(self.way * points)

    def phrase(self, points: int) -> str:
        return self.in_words(self.way * points)


def _points(points: int) -> str:
    return ngettext("%(points)s point", "%(points)s points", points) % {"points": points}


def _chips(chips: int) -> str:
    return gettext("Chips: %(chips)s") % {"chips": f"{chips:+}"}


def _penalty(points: int) -> str:
    text = ngettext("%(points)s penalty point", "%(points)s penalty points", points)
    return text % {"points": points}


SCORING_WORDS = {
    "places": ScoringWords(_("Points for places"), _("Points"), _points),
    "chips": ScoringWords(
        _("Chips"),
        _("Chips"),
        _chips,
        _(
            "Each pass pays a chip into the pool. The winner takes the pool, and one chip for each "
            "card that the others have not played."
        ),
        {"passes": _("Passes"), "cards": _("Cards"), "pool": _("Won")},
        has_sign=True,
    ),
    "pips": ScoringWords(
        _("Pips, as penalty points"),
        _("Penalty"),
        _penalty,
        _("Cards that you have not played count against you. The lowest total wins."),
        way=-1,
    ),
    "covered": ScoringWords(
        _("Covered pips, as penalty points"),
        _("Penalty"),
        _penalty,
        _("The cards that you cover count against you. The lowest total wins."),
        way=-1,
    ),
}


def scoring_words(rules: Rules) -> ScoringWords:
    return SCORING_WORDS[rules.scoring]
