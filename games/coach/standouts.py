"""What stands out in a reviewed game or match."""

from collections.abc import Sequence
from typing import NamedTuple

from django.template.defaultfilters import floatformat
from django.urls import reverse
from django.utils.translation import gettext as _

from games.replays.finding import Replay
from games.words import move_name, move_phrase
from rules_engine import Game, scoring
from rules_engine.review import Review, Verdict, best_find

FAR_FROM_PAR = 0.25  # of the points between first and last place


class Moment(NamedTuple):
    game: int  # its number in the match
    move: str
    url: str


class MatchReview(NamedTuple):
    accuracy: float | None
    best: Moment | None
    worst: Moment | None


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
    return text.format(move=move_phrase(verdict.played), number=verdict.number)


def all_of(game: Game, found: Review) -> str:
    return " ".join(filter(None, (of_the_deal(game, found), praise(game, found))))


def of_the_match(games: Sequence[tuple[Replay, Review]], seat: int) -> MatchReview:
    """Every choice counts alike, whichever game it was in."""

    def moment(replay: Replay, verdict: Verdict) -> Moment:
        url = f"{reverse('replay', args=[replay.key])}?move={verdict.number}&seat={seat}"
        return Moment(replay.number, move_name(verdict.played), url)

    choices = [(replay, verdict) for replay, found in games for verdict in found.choices]
    finds = [(replay, v) for replay, found in games if (v := best_find(replay.game, found))]
    good = finds or [(replay, verdict) for replay, verdict in choices if _lead(verdict)[1] > 0]
    errors = [(replay, verdict) for replay, verdict in choices if verdict.mark]
    return MatchReview(
        Review.of(games[0][0].game, tuple(verdict for _replay, verdict in choices)).accuracy,
        moment(*max(good, key=lambda each: _lead(each[1]))) if good else None,
        moment(*max(errors, key=lambda each: each[1].loss)) if errors else None,
    )


def _lead(verdict: Verdict) -> tuple[bool, float]:
    """Over the next best move. To beat a card counts for more than to beat a needless pass."""
    rival = next(move for move in verdict.points if move != verdict.played)
    return not rival.is_pass, verdict.points[verdict.played] - verdict.points[rival]
