"""The mark to beat: what Hard scores with the person's cards, against the same CPUs."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from games.live import answers
from games.live.runner import decide
from games.set_deals.dealing import SEAT
from rules_engine import Game, Rules


class Unmarked(NamedTuple):
    model: Any  # a kind of SetDeal
    pk: int
    rules: Rules
    level: str  # of the CPUs


# Each feature lists its recent deals that have no mark.
sources: list[Callable[[], Iterable[Unmarked]]] = []


def unmarked() -> list[Unmarked]:
    return [deal for source in sources for deal in source()]


def work_out(wanted: Unmarked) -> None:
    rows = wanted.model.objects.filter(pk=wanted.pk, mark_place=None)
    for deal in rows:
        game = Game.from_hands(wanted.rules, deal.hands)
        while not game.is_over:
            level = "hard" if game.turn == SEAT else wanted.level
            asked = game.view(game.turn), level, deal.secret
            game = game.play(answers.given(*asked) or answers.settle(*asked, decide(*asked)))
        rows.update(mark_place=game.places[SEAT], mark_points=game.points[SEAT])
