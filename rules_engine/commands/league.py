"""Rank a folder of bots, and the three levels, by playing them against each other."""

import argparse
import sys
from pathlib import Path

from loky import cpu_count

from rules_engine.ai import LEVELS
from rules_engine.ai.arena import Arena
from rules_engine.bots import reports, tables
from rules_engine.bots.bot import Bot, Fault, printable
from rules_engine.bots.entries import enter
from rules_engine.bots.league import Fixture, League, Standing
from rules_engine.bots.referee import Played
from rules_engine.commands import options

MOST_PROCESSES = 400  # each job runs every bot, at about 10 MB each
NAMED = 3  # of each bot's games


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="with a .py file for each bot")
    options.add_measuring(parser, games=200)
    parser.add_argument(
        "--out", type=Path, help="the folder for the CSV, the page and faults (default: FOLDER)"
    )


def run(args: argparse.Namespace) -> int:
    with options.using(args.folder):
        entries, others = enter(args.folder.resolve(), args.seconds)
    if others:
        print(f"Left out, as helpers or not .py files: {', '.join(others)}", file=sys.stderr)
    if not entries:
        raise options.Refused(f"{args.folder} has no bots: put a .py file there for each")
    out = args.out or args.folder
    options.make_folders([out, args.save])

    league = League((*entries, *LEVELS), args.rules, args.players, args.seed, bool(args.save))
    with Arena(args.jobs or max(1, min(cpu_count(), MOST_PROCESSES // len(entries)))) as arena:
        results = league.play(arena, args.games)
    table = league.standings(results)

    _tell_faults(table, entries, out / "faults")
    if args.save:
        _save(league, results, args.save)
    about = f"{table[0].games} games each, {args.rules}, {args.players} players, seed {args.seed}"
    print(f"{about}, 95% intervals", tables.as_lines(table), sep="\n")
    page = tables.as_page(table, f"Sevens league: {printable(args.folder.resolve().name)}", about)
    csv = reports.keep(out / "league.csv", tables.as_csv(table))
    print(f"\nWrote {csv} and {reports.keep(out / 'league.html', page)}")
    return 0


def _tell_faults(table: list[Standing], entries: dict[Bot, Fault | None], folder: Path) -> None:
    """The first of each bot's is shown. A file has them all, to hand to its author."""
    for line in table:
        if not isinstance(bot := line.player, Bot) or not line.conduct.faults:
            continue
        if fault := entries[bot]:
            told = [f"{bot} {fault}", "All its choices were made at random."]
        else:
            told = reports.faults(bot, line.conduct, folder)
        file = reports.keep(folder / f"{reports.file_name(bot)}.txt", "\n\n".join(told) + "\n")
        print(*told[:2], f"For its author: {file}\n", sep="\n")


def _save(league: League, results: dict[Fixture, Played], folder: Path) -> None:
    """Hard is an entrant, so it has played every hand too, though against other rivals."""
    files = {
        at: reports.keep(folder / f"deal{at.deal + 1:04}-table{at.table + 1:02}.json", game.record)
        for at, game in results.items()
    }
    print(f"Saved {len(files)} games in {folder}.")
    games: list[list[tuple[Fixture, int]]] = [[] for _ in league.entrants]
    for at in results:
        for seat, entrant in enumerate(at.entrants):
            games[entrant].append((at, seat))
    hards = {(at.deal, seat): results[at] for at, seat in games[league.entrants.index("hard")]}
    for bot, own in zip(league.entrants, games, strict=True):
        if isinstance(bot, Bot):
            compared = [
                reports.Comparison(
                    files[at], seat, results[at].points[seat], hard.points[seat], hard.record
                )
                for at, seat in own
                for hard in [hards[at.deal, seat]]
            ]
            print(f"{bot}'s worst games against Hard's:", *reports.worst(compared, NAMED), sep="\n")
    print()
