"""The rule of thumb that a keen player learns in an hour. Puzzles and praise are set against it."""

from rules_engine.ai import wings
from rules_engine.cards import Card
from rules_engine.moves import PASS, Move
from rules_engine.view import View


def choices(view: View) -> list[Move]:
    """Play toward your own furthest card; else pass if you may; else free the fewest cards.

    Several, where it cannot tell them apart. It plays the joker only when it must, and always
    plays its last card.
    """
    plays = cards(view)
    if not plays:
        return [PASS]
    if len(view.hand) == 1:
        return plays
    worths = {move: selfishness(view, move) for move in plays}
    best = max(worths.values())
    if furthest := best[0]:
        return [move for move in plays if worths[move][0] == furthest]
    return [PASS] if view.can_pass_safely else [move for move in plays if worths[move] == best]


def choose(view: View) -> Move:
    return choices(view)[0]


def cards(view: View) -> list[Move]:
    """The plays without the joker, if there are any."""
    return [move for move in view.plays if move.joker_spot is None] or list(view.plays)


def spot_of(move: Move) -> Card:
    spot = move.joker_spot or move.card
    assert spot is not None
    return spot


def selfishness(view: View, move: Move) -> tuple[int, int]:
    """How far behind a play its own furthest card lies, and then how few cards it frees."""
    behind = wings.behind(view.layout, spot_of(move))
    own = (n for wing in behind for n, card in enumerate(wing, 1) if card in view.hand)
    return max(own, default=0), -sum(map(len, behind))
