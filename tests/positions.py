"""Finding a position by seeded play, and putting it on a stored table."""

import itertools
import random

from rules_engine import Game, IllegalMove
from rules_engine.ai import choose_move


def find(rules, wanted, players=4, seat=0):
    """The first seeded position, with `seat` to move, whose view is `wanted`."""
    for seed in itertools.count():
        assert seed < 3000, "no such position"
        rng = random.Random(seed)
        game = Game.deal(rules, players, rng)
        while not game.is_over:
            if game.turn == seat and wanted(game.view(seat)):
                return game
            game = game.play(rng.choice(game.legal_moves()))
    return None


def play_out(game, level):
    """To its end, with `level` in seat 0 and Normal in the others."""
    rng = random.Random(0)
    while not game.is_over:
        game = game.play(choose_move(game.view(game.turn), "normal" if game.turn else level, rng))
    return game


def with_hidden_cards_swapped(game):
    """The same moves from a deal in which seats 1 and 2 trade a card that neither has shown."""
    for a in sorted(game.hands[1]):
        for b in sorted(game.hands[2]):
            hands = [hand ^ {a, b} if hand & {a, b} else hand for hand in game.dealt]
            try:
                return Game.from_hands(game.rules, hands).play_all(game.moves)
            except IllegalMove:
                continue
    raise AssertionError("no cards to swap")


def as_text(game):
    hands = [[str(card) for card in sorted(hand)] for hand in game.dealt]
    return hands, [str(move) for move in game.moves]


def put_on_table(key, hands, moves, first=0, by="cpu"):
    """Replace the game at a table by this one."""
    from games import tables
    from games.models import Game, Move
    from games.models.keys import new_key

    with tables.editing(key) as table:
        Game.objects.filter(pk=table.deal.id).update(hands=hands, first=first, replay_key=new_key())
        Move.objects.filter(game_id=table.deal.id).delete()
        Move.objects.bulk_create(
            Move(game_id=table.deal.id, number=number, text=text, by=by)
            for number, text in enumerate(moves, 1)
        )
    return tables.current(key)
