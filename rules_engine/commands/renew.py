"""After a change to Hard, replace the shipped puzzles that it no longer agrees with."""

import argparse
from concurrent.futures import ProcessPoolExecutor

from loky import cpu_count

from rules_engine.commands.options import positive


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--workers", type=positive, default=cpu_count())


def run(args: argparse.Namespace) -> int:
    from tqdm import tqdm

    from rules_engine import puzzles
    from rules_engine.puzzles.gathering import renew

    old = puzzles.read(puzzles.SHIPPED)
    with ProcessPoolExecutor(args.workers) as pool:
        new = {puzzle.key: puzzle for puzzle in tqdm(renew(old, pool.map), total=len(old))}
    retired = [puzzle for puzzle in old if puzzle.key not in new]
    with puzzles.RETIRED.open("a") as file:
        file.writelines(f"{puzzle.as_line()}\n" for puzzle in retired)
    puzzles.SHIPPED.write_text("".join(f"{puzzle.as_line()}\n" for puzzle in new.values()))
    print(f"replaced {len(retired)} of {len(old)} puzzles")
    return 0
