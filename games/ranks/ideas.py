"""The one idea that each kyu brings, with its tip and its puzzles."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _


class Idea(NamedTuple):
    title: str | Promise
    sentence: str | Promise
    tip: str  # a section of the strategy guide
    puzzles: dict[str, str]  # as /puzzles/ takes them

    @property
    def tip_url(self) -> str:
        return f"{reverse('strategy')}#{self.tip}"

    @property
    def puzzles_url(self) -> str:
        return reverse("puzzles", query=self.puzzles)


IDEAS = {
    "feeding": Idea(
        _("Feed your own hand"),
        _("Play the cards that lead toward your own A, 2, Q and K, so that others open the way."),
        "own-cards",
        {"theme": "own-cards", "rules": "standard"},
    ),
    "holding_back": Idea(
        _("Hold back"),
        _("A card that helps only the others can wait. Play something else, or pass."),
        "delay",
        {"theme": "delay", "rules": "standard"},
    ),
    "counting_passes": Idea(
        _("Count the passes"),
        _("Watch the dots. A rival with no passes left must play, or is eliminated."),
        "dots",
        {"theme": "passes", "rules": "standard"},
    ),
    "held_chips": Idea(
        _("Read the Held chips"),
        _(
            "A Held chip means that someone is sitting on that card. "
            "Save your passes if you need it."
        ),
        "held",
        {"theme": "far-cards", "rules": "standard"},
    ),
    "opening_rows": Idea(
        _("Open the right rows"),
        _(
            "Here you play the 7s yourself, and must play if you can. "
            "Choose the card that frees the least."
        ),
        "give-least",
        {"rules": "western"},
    ),
    "joker": Idea(
        _("The joker"),
        _(
            "The joker forces out a card that someone holds. "
            "Use it in time: it can’t be your last card."
        ),
        "joker",
        {"rules": "joker"},
    ),
    "tunnel": Idea(
        _("The tunnel"),
        _("When a row reaches its A or K, its other end closes, and it goes on from the far side."),
        "tunnel",
        {"rules": "tunnel"},
    ),
    "two_players": Idea(
        _("One against one"),
        _("Your rival holds every card that you don’t, so you can work out who is stuck first."),
        "block",
        {"theme": "win", "rules": "all"},
    ),
    "six_players": Idea(
        _("A full table"),
        _("With six players your hand is short and your waits are long, so every pass counts."),
        "far-cards",
        {"theme": "far-cards", "rules": "standard"},
    ),
    "everything": Idea(
        _("All of it at once"),
        _(
            "Feed your hand, hold back while you can spare the passes, and "
            "race when nothing holds you up."
        ),
        "race",
        {"rules": "all"},
    ),
}
