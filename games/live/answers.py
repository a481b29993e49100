"""The first answer that a CPU gave to each line of a set deal is everyone's answer.

A seed is not enough, since another version of the CPU or another processor may think otherwise.
"""

import hashlib

from games.models import Answer
from rules_engine import Move, View


def given(view: View, level: str, secret: str) -> Move | None:
    return _legal(view, Answer.objects.filter(line=_line(view, level, secret)).first())


def settle(view: View, level: str, secret: str, move: Move) -> Move:
    """This move, unless another table has just had a different answer."""
    line = _line(view, level, secret)
    answer = Answer.objects.get_or_create(line=line, defaults={"text": str(move)})[0]
    return _legal(view, answer) or move


def _line(view: View, level: str, secret: str) -> str:
    words = [secret, level, *(str(turn.move) for turn in view.history)]
    return hashlib.blake2s(" ".join(words).encode(), digest_size=16).hexdigest()


def _legal(view: View, answer: Answer | None) -> Move | None:
    return next((move for move in view.legal_moves() if answer and str(move) == answer.text), None)
