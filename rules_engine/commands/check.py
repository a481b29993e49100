"""Replay a game record and print its places."""

import argparse
from pathlib import Path

from rules_engine.commands.options import read_record


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a game record (JSON)")


def run(args: argparse.Namespace) -> int:
    found = read_record(args.file)
    game = found.game
    print(f"rules: {game.rules.preset_name or 'custom'}")
    print(f"players: {', '.join(found.players) if found.players else game.players}")
    print(f"moves: {len(game.history)}")
    if found.seal:  # reading has verified it
        print(f"seal: {found.seal.digest} matches the deal")
        print("if play began under that seal, the cards were not changed during play")
    if game.is_over:
        print("places:", *game.places)
    else:
        print(f"legal but unfinished: seat {game.turn} is to move")
    return 0
