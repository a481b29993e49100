"""What stands out in a reviewed game besides its errors."""

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _

from games.coach.coach_words import move_name
from rules_engine import Game, scoring
from rules_engine.review import Review, best_find

FAR_FROM_PAR = 0.25  # of the points between first and last place


def of_the_deal(game: Game, found: Review) -> str:
    par = (game.players - 1) / 2
    if not found.verdicts or not scoring.of(game.rules).is_by_place:
        return ""
    if abs(found.worth - par) < FAR_FROM_PAR * (game.players - 1):
        return ""
    if found.worth < par:
        text = _("A poor deal: worth {worth} points, against a usual {par}.")
    else:
        text = _("The deal was a gift: worth {worth} points, against a usual {par}.")
    return text.format(worth=floatformat(found.worth, 1), par=floatformat(par, 1))


def praise(game: Game, found: Review) -> str:
    if (verdict := best_find(game, found)) is None:
        return ""
    text = _("Well found: {move} at move {number} beat the obvious choice.")
    return text.format(move=move_name(verdict.played), number=verdict.number)


def all_of(game: Game, found: Review) -> str:
    return " ".join(filter(None, (of_the_deal(game, found), praise(game, found))))
