"""The strategy guide's tips, by the theme of an error."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext_lazy

from rules_engine.contrast import Theme


class Tip(NamedTuple):
    theme: Theme
    name: object
    habit: object  # what the record says of someone who often gets it wrong

    @property
    def url(self) -> str:
        return f"{reverse('strategy')}#{self.theme.value}"


TIPS = {
    theme: Tip(theme, name, habit)
    for theme, name, habit in [
        (
            Theme.OWN_CARDS,
            gettext_lazy("Open the way to your own cards"),
            gettext_lazy("You pass over cards that would open the way to your own."),
        ),
        (
            Theme.DELAY,
            gettext_lazy("Delay cards that help only others"),
            gettext_lazy("You play cards that help only the others too early."),
        ),
        (
            Theme.GIVE_LEAST,
            gettext_lazy("Give away as little as you can"),
            gettext_lazy("When every card helps the others, you give away more than you must."),
        ),
        (
            Theme.BLOCK,
            gettext_lazy("Spend a spare pass to keep a block"),
            gettext_lazy("You give up a block when you could afford to pass."),
        ),
        (
            Theme.SQUEEZE,
            gettext_lazy("Squeeze: keep a block until a rival runs out of passes"),
            gettext_lazy("You let a rival off when holding on would wear them down."),
        ),
        (
            Theme.SAVE_PASSES,
            gettext_lazy("Save passes for a hand of A, 2, Q and K"),
            gettext_lazy("You spend passes that you may need later."),
        ),
        (
            Theme.RACE,
            gettext_lazy("Race when nothing holds you up"),
            gettext_lazy("You lose turns when you should be racing."),
        ),
        (
            Theme.DOTS,
            gettext_lazy("Watch the pass dots"),
            gettext_lazy("You open spots for a rival who has no passes left."),
        ),
        (
            Theme.JOKER,
            gettext_lazy("Break a block with the joker"),
            gettext_lazy("You play the joker at the wrong time, or on the wrong spot."),
        ),
        (
            Theme.TUNNEL,
            gettext_lazy("Mind the tunnel"),
            gettext_lazy("You overlook the end that a tunnel closes."),
        ),
        (
            Theme.PIPS,
            gettext_lazy("Shed high cards when pips count"),
            gettext_lazy("You keep high cards too long when pips count."),
        ),
    ]
}
