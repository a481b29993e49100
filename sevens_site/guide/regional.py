"""The game as each country plays it.

An entry here and `templates/guide/regional/ADDRESS.html` make a page. Its route, its Japanese twin,
its link under Rules, its preview and its place in the sitemap all follow.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Regional(NamedTuple):
    preset: str  # what its Start plays
    title: StrOrPromise
    about: StrOrPromise

    @property
    def description(self) -> StrOrPromise:
        text = _("{title}: the rules, and a free game against the computer. {about}")
        return format_lazy(text, title=self.title, about=self.about)


REGIONAL = {
    "shichinarabe": Regional(
        "standard",
        _("Shichinarabe"),
        _("The Japanese form of Sevens, in which you may hold cards back."),
    ),
    "fan-tan": Regional(
        "western",
        _("Fan Tan, the card game"),
        _("The American form of Sevens. It is no relation of the Chinese game with beans."),
    ),
    "parliament": Regional(
        "parliament",
        _("Parliament, the card game"),
        _("The British form of Sevens, with the ace high."),
    ),
    "badam-satti": Regional(
        "badam_satti",
        _("Badam Satti"),
        _("The Indian form of Sevens, also called Badam Saat or Satte pe Satta."),
    ),
    "pai-qi": Regional(
        "pai_qi",
        _("Pai Qi"),
        _("The Chinese form of Sevens. When you can’t play, you cover a card and pay for it."),
    ),
    "ristiseiska": Regional(
        "ristiseiska",
        _("Ristiseiska"),
        _("The Finnish form of Sevens. When you can’t play, your neighbour hands you a card."),
    ),
    "sjuan": Regional(
        "sjuan",
        _("Sjuan"),
        _("The Swedish form of Sevens, which opens with the ♥7. A stuck player is given a card."),
    ),
}
