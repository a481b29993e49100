"""Finishing a stored game in two writes, for tests that care only about what its end does."""

import random

from games import tables
from games.models import Move
from rules_engine.ai import choose_move
from tests.tables import step


def finish_game(key, by=Move.By.CPU, seed=0):
    with tables.editing(key) as table:
        game, rng = table.deal.game, random.Random(seed)
        while not game.is_over:
            game = game.play(choose_move(game.view(game.turn), "easy", rng))
        Move.objects.bulk_create(
            Move(game_id=table.deal.id, number=number, text=str(move), by=by)
            for number, move in enumerate(game.moves[:-1], 1)
            if number > len(table.deal.made_by)
        )
    return step(key, game.moves[-1])
