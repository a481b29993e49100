"""Players without search, for the arena."""

from functools import cache

from rules_engine.ai import styles
from rules_engine.ai.gate import kernel_plays, require_kernel
from rules_engine.ai.kernel.machine import FloatArray
from rules_engine.ai.retracing import retrace
from rules_engine.ai.search import policy_scores
from rules_engine.ai.stuck import policy
from rules_engine.ai.weights import is_standard, shipped
from rules_engine.moves import Move
from rules_engine.view import View


def choose(view: View, player: str) -> Move:
    if player == "linear" and not kernel_plays(view.rules):
        return policy.best(view)
    require_kernel(view.rules, f"the {player} player")
    if len(moves := view.legal_moves()) == 1:
        return moves[0]
    style = _style(player, is_standard(view))
    scores = policy_scores(retrace(view).states[-1], style, shipped().network)
    return max(scores, key=scores.__getitem__)


@cache
def _style(player: str, standard: bool) -> FloatArray:
    if player == "network":
        return styles.network_style()
    weights = shipped().linear(standard)
    return styles.linear_style(weights, patience=styles.STUBBORN if player == "blocker" else 0)
