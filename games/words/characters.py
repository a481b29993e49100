"""The rivals of the ranks: each one's name, and the habit that gives it away."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

NAMES: Mapping[str, StrOrPromise] = {
    "frog": _("Frog"),
    "monkey": _("Monkey"),
    "rabbit": _("Rabbit"),
    "bear": _("Bear"),
    "panda": _("Panda"),
    "tanuki": _("Tanuki"),
    "fox": _("Fox"),
    "turtle": _("Turtle"),
}
TELLS: Mapping[str, StrOrPromise] = {
    "frog": _("Frog plays the card nearest the 7."),
    "monkey": _("Monkey wastes passes early."),
    "rabbit": _("Rabbit passes only when stuck."),
    "bear": _("Bear plays the card furthest from the 7."),
    "panda": _("Panda never spends the last pass on a block."),
    "tanuki": _("Tanuki plays toward its own cards."),
    "fox": _("Fox sits on 6s and 8s."),
    "turtle": _("Turtle would rather pass than help you."),
}
