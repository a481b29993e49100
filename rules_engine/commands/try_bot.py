"""Run a bot on a game record, and show what it prints and chooses."""

import argparse
from contextlib import closing
from itertools import accumulate
from pathlib import Path

from rules_engine.bots.bot import Bot, Fault, printable
from rules_engine.bots.process import BotProcess
from rules_engine.commands import options
from rules_engine.game import Game


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("bot", type=Path, metavar="BOT", help="a bot's file")
    parser.add_argument("file", type=Path, metavar="FILE", help="a game record (JSON)")
    parser.add_argument("--seat", type=int, help="counted from 0 (default: the seat to move)")
    options.add_seconds(parser)


def run(args: argparse.Namespace) -> int:
    with options.using(args.bot):
        args.bot.stat()
    end = options.read_record(args.file).game
    seat = end.turn if args.seat is None and not end.is_over else args.seat
    if seat not in range(end.players):
        raise options.Refused(f"say whose cards it plays: --seat 0 to {end.players - 1}")

    bot, status = Bot(args.bot.resolve(), printable(str(args.bot)), args.seconds), 0
    # It is asked at its earlier choices too, so that it remembers what it did then.
    games = accumulate(end.moves, Game.play, initial=end.as_dealt())
    with closing(BotProcess(bot, is_heard=True)) as process:
        for view in (game.view(seat) for game in games):
            if len(view.legal_moves()) < 2:
                continue
            print(f"--- move {len(view.history) + 1} ---\n{view}\n", flush=True)
            try:
                print(f"{bot} chooses {process.choose(view)[0]}\n")
            except Fault as fault:
                print(f"{bot} {fault}\n")
                status = 1
    return status
