"""A rough look at a position, ten times as quick as the search's shortest."""

import random
from collections.abc import Iterator

import numpy as np

from rules_engine.ai import model
from rules_engine.ai.encoding import move_code
from rules_engine.ai.kernel.playout import LUCK, STYLE, play_out
from rules_engine.ai.retracing import retrace
from rules_engine.ai.sampling import Sampler
from rules_engine.moves import Move
from rules_engine.view import View

BURN_IN, WORLDS_A_CHAIN = 4, 6


def glances(view: View, rng: random.Random) -> Iterator[dict[Move, float]]:
    """Each move's points against three kinds of rival, starting with the one that upsets most."""
    expected, assumed = model.model_for(view), model.model_for(view, model.EAGER)
    worlds = Sampler(view, retrace(view), assumed, rng, BURN_IN).draw(WORLDS_A_CHAIN)
    payoffs = np.empty(len(worlds), np.float32)
    for style in (model.STUBBORN, model.EAGER, model.SHARP):
        worlds[:, STYLE:LUCK] = style
        worlds[:, STYLE + view.turn] = model.SHARP
        points = {}
        for move in view.legal_moves():
            play_out(worlds, move_code(move), view.turn, expected.styles, expected.network, payoffs)
            points[move] = float(payoffs.mean())
        yield points
