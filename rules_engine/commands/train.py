"""Train Hard's weights from nothing."""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from pathlib import Path

from rules_engine.commands.options import positive, using

STANDARD_ROUNDS, GENERAL_ROUNDS, NETWORK_STEPS = 400, 120, 14_000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="where to write the weights")
    parser.add_argument(
        "--percent", type=positive, default=100, help="of the full length of training"
    )
    parser.add_argument("--seed", type=positive, default=1)


def run(args: argparse.Namespace) -> int:
    with using(args.file):
        args.file.open("ab").close()  # better to fail now than after training

    import numpy as np
    from tqdm import trange

    from rules_engine.ai.training import linear, network, tables
    from rules_engine.ai.weights import Weights

    def progress(label: str, full: int) -> Iterator[float]:
        total = max(1, full * args.percent // 100)
        return (done / total for done in trange(total, desc=label, mininterval=1))

    rng, varied = np.random.default_rng(args.seed), tables.varied(args.seed)
    rounds = progress("linear, Standard", STANDARD_ROUNDS)
    standard = linear.tune(linear.FIRST_GUESS, tables.standard(), rounds, rng)
    # Standard has no joker, so those weights have only drifted.
    start = standard | {name: linear.FIRST_GUESS[name] for name in linear.NOT_IN_STANDARD}
    general = linear.tune(start, varied, progress("linear, all rules", GENERAL_ROUNDS), rng)
    trained = network.untrained(rng)
    network.train(trained, [standard, general], varied, progress("network", NETWORK_STEPS), rng)
    Weights(standard, general, trained).save(args.file)
    print(f"wrote {args.file}")
    return 0
