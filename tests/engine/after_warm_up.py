"""Does what the site asks of the engine, and prints each kernel function that this compiled."""

import importlib
import pkgutil
import random

from numba.core.dispatcher import Dispatcher

from rules_engine import Game, Rules, ai, consequences, deduction, lines, puzzles, review
from rules_engine.ai import analysis, kernel, stuck


def signatures():
    names = (
        each.name
        for folder in (kernel, stuck)
        for each in pkgutil.iter_modules(folder.__path__, f"{folder.__name__}.")
    )
    return {
        f"{function.__name__}{signature}"
        for module in map(importlib.import_module, names)
        for function in vars(module).values()
        if isinstance(function, Dispatcher)
        for signature in function.signatures
    }


def use_everything(rules, players, rng):
    game = Game.deal(rules, players, rng)
    while not game.is_over:
        view = game.view(game.turn)
        if len(game.history) % 30 == 0:
            for level in (*ai.LEVELS, *ai.CHARACTERS):
                ai.choose_move(view, level, rng)
            review.judge(view, view.legal_moves()[-1], care=0.1)
            analysis.evaluate(view, rng, 0.1, blind=True)
        if len(game.history) % 30 == 0 and ai.kernel_plays(rules):
            move, *others = view.legal_moves()
            for other in others[:1]:
                lines.typical_line(view, move, other, consequences.consequence(view, move, other))
            deduction.deduce(view, rng)
            for seat in (game.turn, (game.turn + 1) % players):
                analysis.whereabouts(game.view(seat), rng)
        game = game.play(ai.choose_move(view, "easy", rng))


if __name__ == "__main__":
    ai.warm_up()
    warm = signatures()
    assert warm
    presets = (*puzzles.PRESETS, "pai_qi", "ristiseiska")
    for preset, players in zip(presets, (4, 2, 3, 6, 3, 5), strict=True):
        use_everything(Rules.preset(preset), players, random.Random(0))
    for signature in sorted(signatures() - warm):
        print(signature)
