"""Easy: any legal play, each as likely as the next. It never holds back."""

import random

from rules_engine.moves import PASS, Move
from rules_engine.view import View


def choose(view: View, rng: random.Random) -> Move:
    return rng.choice(view.plays) if view.plays else PASS
