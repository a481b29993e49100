"""Play a game in the terminal, against a bot or a level in every other seat."""

import argparse
import random

from rules_engine import spelling
from rules_engine.ai.arena import rules_named
from rules_engine.bots import reports
from rules_engine.bots.bot import Bot
from rules_engine.bots.referee import Conduct, Seat
from rules_engine.commands import options
from rules_engine.drawing import told
from rules_engine.game import Game
from rules_engine.moves import Move, MoveKind
from rules_engine.objections import objection
from rules_engine.view import View

YOU = 0
_QUITS = [spelling.fold(word) for word in ("q", "quit", "exit", "終了", "おわり")]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "rivals", type=options.level_or_file, metavar="BOT", help="a bot's file, or a level"
    )
    options.add_table(parser)
    parser.add_argument("--seed", type=int, help="to have the same deal again")


def run(args: argparse.Namespace) -> int:
    rival, rng = options.player(args.rivals, args), random.Random(args.seed)
    game = Game.deal(rules_named(args.rules), args.players, rng)
    lineup = ["you", *[rival] * (args.players - 1)]
    seats = {n: Seat(lineup, n, rng.getrandbits(64)) for n in range(1, args.players)}
    print(f"You are seat {YOU}, against {rival}. Type a move, such as S6 or pass, or quit.")
    while not game.is_over:
        move = _ask(game.view(YOU)) if game.turn == YOU else seats[game.turn].choose(game)
        if move is None:
            print("\nYou left the game.")
            break
        game = game.play(move)
        turn = game.view(YOU).history[-1]
        news = " (eliminated)" * turn.eliminated + " (goes out)" * turn.went_out
        print(f"seat {turn.seat}: {told(turn)}{news}")
    else:
        print(f"\n{game.view(YOU)}\nYou took place {game.places[YOU]} of {game.players}.")
        print("points:", *game.points)
        print("places:", *game.places)

    # Only now, since a fault's position shows the bot's hand.
    conduct = Conduct()
    for seat in seats.values():
        conduct.add(seat.conduct)
    if isinstance(rival, Bot) and conduct.faults:
        print(
            "", "\n\n".join(reports.faults(rival, conduct, rival.path.parent / "faults")), sep="\n"
        )
    return 0


def _ask(view: View) -> Move | None:
    """None if the player leaves."""
    print(f"\n{view}")
    legal = view.legal_moves()
    while True:
        try:
            text = input("your move: ")
        except (EOFError, KeyboardInterrupt):
            return None
        except UnicodeDecodeError:
            text = ""
        if spelling.fold(text) in _QUITS:
            return None
        move = spelling.move(text)
        # Where a card must be covered or given, naming it is enough.
        if move and move.is_play and legal[0].kind in (MoveKind.COVER, MoveKind.GIVE):
            move = Move(move.card, move.joker_spot, legal[0].kind)
        if move in legal:
            return move
        print(f"{objection(view, move) if move else 'that is not a move'}; choose from:", *legal)
