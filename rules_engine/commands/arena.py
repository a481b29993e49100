"""Play one computer player against a table of another."""

from __future__ import annotations

import argparse

from rules_engine.ai import arena
from rules_engine.rules import MAX_PLAYERS, MIN_PLAYERS


def positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above zero")
    return int(text)


def configure(parser: argparse.ArgumentParser) -> None:
    names = ", ".join(arena.PLAYERS)
    for name, default in (("player", "hard"), ("rivals", "normal")):
        parser.add_argument(
            name,
            nargs="?",
            default=default,
            choices=arena.PLAYERS,
            metavar=name.upper(),
            help=f"{names} (default: {default})",
        )
    parser.add_argument("--rules", choices=arena.RULES, default="standard")
    parser.add_argument(
        "--players", type=int, choices=range(MIN_PLAYERS, MAX_PLAYERS + 1), default=4
    )
    parser.add_argument("--games", type=positive, default=400, help="rounded up to whole deals")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=positive, help="processes (default: one for each core)")


def run(args: argparse.Namespace) -> int:
    pairing = arena.Pairing(args.player, args.rivals, args.rules, args.players, args.seed)
    with arena.Arena(args.jobs) as hall:
        result = hall.play(pairing, args.games)
    print(f"{pairing}: {result.games} games, 95% intervals")
    print(f"points a game: {result.points}")
    print(f"above the table's mean: {result.edge}")
    print(f"time a choice: {1000 * result.seconds_a_choice:.1f} ms")
    return 0
