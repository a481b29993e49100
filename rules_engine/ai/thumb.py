"""The rule of thumb that a keen player learns in an hour. Puzzles and praise are set against it."""

from rules_engine.ai import wings
from rules_engine.moves import PASS, Move
from rules_engine.view import View


def choices(view: View) -> list[Move]:
    """Play toward your own furthest card; else pass if you may; else free the fewest cards.

    Several, where it cannot tell them apart. It plays the joker only when it must, and always
    plays its last card.
    """
    plays = [move for move in view.plays if not move.joker_spot] or list(view.plays)
    if not plays:
        return [PASS]
    if len(view.hand) == 1:
        return plays
    reach, freed = {}, {}
    for move in plays:
        spot = move.joker_spot or move.card
        assert spot is not None
        behind = wings.behind(view.layout, spot)
        own = [n for wing in behind for n, card in enumerate(wing, 1) if card in view.hand]
        reach[move], freed[move] = max(own, default=0), sum(map(len, behind))
    if furthest := max(reach.values()):
        return [move for move in plays if reach[move] == furthest]
    if view.pass_bar is None and not view.pass_eliminates:
        return [PASS]
    return [move for move in plays if freed[move] == min(freed.values())]


def choose(view: View) -> Move:
    return choices(view)[0]
