"""Find a whole set of puzzles in self-play."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from loky import cpu_count

from rules_engine.commands.options import positive, using


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="where to write them, one a line")
    parser.add_argument("--count", type=positive, default=1000)
    parser.add_argument("--seed", type=positive, default=1)
    parser.add_argument("--workers", type=positive, default=cpu_count())


def run(args: argparse.Namespace) -> int:
    from tqdm import tqdm

    from rules_engine.puzzles.gathering import gather

    with using(args.file), args.file.open("w") as file, ProcessPoolExecutor(args.workers) as pool:
        for puzzle in tqdm(gather(args.count, args.seed, pool.map), total=args.count):
            print(puzzle.as_line(), file=file, flush=True)
    print(f"wrote {args.file}")
    return 0
