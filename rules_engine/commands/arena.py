"""Play one level or bot against a table of another."""

import argparse
import math
from dataclasses import replace
from pathlib import Path

from rules_engine.ai.arena import FEWEST_DEALS, PLAYERS, Arena, Estimate, Pairing, Result
from rules_engine.bots import reports
from rules_engine.bots.bot import Bot
from rules_engine.commands import options

REPLAYED, NAMED = 100, 5  # of the games that are saved
POWER = 2.04  # times the games at which a lead equals its margin: then it shows four times in five


def configure(parser: argparse.ArgumentParser) -> None:
    for name, default in (("player", "hard"), ("rivals", "normal")):
        parser.add_argument(
            name,
            nargs="?",
            default=default,
            type=options.level_or_file,
            metavar=name.upper(),
            help=f"a bot's file, or {', '.join(PLAYERS)} (default: {default})",
        )
    options.add_measuring(parser, games=400)


def run(args: argparse.Namespace) -> int:
    sides = options.player(args.player, args), options.player(args.rivals, args)
    options.make_folders([args.save])
    pairing = Pairing(*sides, args.rules, args.players, args.seed, keep=bool(args.save))
    with Arena(args.jobs) as arena:
        result = arena.play(pairing, args.games)
        print(f"{pairing}: {result.games} games, 95% intervals")
        print(f"points a game: {result.points}")
        print(f"above the table's mean: {result.edge}")
        print(f"time a choice: {1000 * result.seconds_a_choice:.1f} ms")
        print(verdict(pairing, result.edge, result.games))
        for side, conduct in zip(sides, (result.conduct, result.rivals_conduct), strict=True):
            if isinstance(side, Bot) and conduct.faults:
                folder = (args.save or side.path.parent) / "faults"
                print("", "\n\n".join(reports.faults(side, conduct, folder)), sep="\n")
        if args.save:
            _save(arena, pairing, result, args.save)
    return 0


def verdict(pairing: Pairing, edge: Estimate, games: int) -> str:
    deals, fewest = games // pairing.players, FEWEST_DEALS * pairing.players
    if deals < FEWEST_DEALS:
        return f"Too few games to tell who is better: play at least {fewest}."
    if abs(edge.mean) < 0.0005:
        return "Neither leads. If one is better, it will take many more games to show."
    needed = max(fewest, math.ceil(POWER * games * (edge.margin / edge.mean) ** 2))
    unit = 10 ** max(1, len(str(needed)) - 2)
    about = f"about {math.ceil(needed / unit) * unit:,} games"
    leader = pairing.player if edge.mean > 0 else pairing.rivals
    if edge.sign(deals):
        return f"{leader} is ahead, and the lead is real. These {games:,} games settle it."
    return f"{leader} is ahead, but it could be luck. At this size, {about} would settle it."


def _save(arena: Arena, pairing: Pairing, result: Result, folder: Path) -> None:
    seats, played = pairing.players, result.played
    files = [
        reports.keep(folder / f"deal{n // seats + 1:04}-seat{n % seats}.json", game.record)
        for n, game in enumerate(played)
    ]
    print(f"\nSaved {len(files)} games in {folder}.", flush=True)
    if pairing.player == "hard":
        return
    # Hard is slow, and the widest gaps are among the lowest scores.
    lowest = sorted(range(len(played)), key=lambda n: played[n].points[n % seats])[:REPLAYED]
    hards = arena.each(replace(pairing, player="hard").play_game, lowest, "hard replays", "game")
    games = [
        reports.Comparison(
            files[n], n % seats, played[n].points[n % seats], hard.points[n % seats], hard.record
        )
        for n, hard in zip(lowest, hards, strict=True)
    ]
    print(f"Hard played the same cards in the {len(lowest)} where {pairing.player} scored least.")
    print("Its worst games against Hard's:", *reports.worst(games, NAMED), sep="\n")
