"""The rivals of the ranks: each one's name, and the habit that gives it away."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

NAMES: Mapping[str, StrOrPromise] = {
    "monkey": _("Monkey"),
    "frog": _("Frog"),
    "rabbit": _("Rabbit"),
    "bear": _("Bear"),
    "tanuki": _("Tanuki"),
    "panda": _("Panda"),
    "fox": _("Fox"),
    "turtle": _("Turtle"),
}
# `make bench ARGS=ranks` measures each one.
TELLS: Mapping[str, StrOrPromise] = {
    "monkey": _("Monkey wastes its passes early."),
    "frog": _("Frog helps others before itself."),
    "rabbit": _("Rabbit passes only when stuck."),
    "bear": _("Bear plays the card furthest from the 7."),
    "tanuki": _("Tanuki plays toward its own cards."),
    "panda": _("Panda seldom bluffs: most of its passes are real."),
    "fox": _("Fox sits on 6s and 8s."),
    "turtle": _("Turtle would rather pass than help you."),
}
