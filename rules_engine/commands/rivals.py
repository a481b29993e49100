"""Tune the rivals that Hard expects besides its own styles. The defaults make the shipped ones."""

import argparse
import json
from pathlib import Path

from rules_engine.commands.options import positive, using


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="where to write their weights")
    parser.add_argument("--count", type=positive, default=16)
    parser.add_argument("--rounds", type=positive, default=60)
    parser.add_argument("--seed", type=positive, default=1)


def run(args: argparse.Namespace) -> int:
    import numpy as np

    from rules_engine.ai.training.linear import tune_a_rival

    rng = np.random.default_rng(args.seed)
    with using(args.file), args.file.open("w") as file:
        for _ in range(args.count):
            print(json.dumps(tune_a_rival(args.rounds, rng)), file=file)
    print(f"wrote {args.file}")
    return 0
