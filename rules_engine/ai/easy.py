"""Easy: any legal play, each as likely as the next. It never holds back."""

import random

from rules_engine.moves import Move, MoveKind
from rules_engine.view import View


def choose(view: View, rng: random.Random) -> Move:
    """Stuck, it covers its lowest card. Asked for a card, it gives any."""
    moves = view.plays or view.legal_moves()
    if moves[0].kind is MoveKind.COVER:
        return Move.cover(min(sorted(view.hand), key=view.rules.rank))
    return moves[0] if moves[0].is_pass else rng.choice(moves)
