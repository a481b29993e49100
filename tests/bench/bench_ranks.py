"""Who wins each kyu, who earns first and fifth dan, and whether each rival's tell is true."""

import argparse
import math
import random
import statistics
import sys
from itertools import pairwise

from rules_engine import scoring
from rules_engine.ranks import DAN_MATCHES, KYU_RANKS, RANKS
from rules_engine.review import review
from tests.engine import tells

NOISE = 2  # standard errors by which a rank may seem easier than the one before
TRIES = 10_000


def chance(rank, player, matches, seed):
    """The share of whole matches that the player wins."""
    rng, wins = random.Random(f"{seed} {rank.number} {player}"), 0
    for _ in range(matches):
        places = [tells.play(rank, player, rng)[0].places for _ in range(rank.length)]
        wins += scoring.standings(places, rank.players)[0].place == 1
    print(f"{rank.kyu} kyu, {rank.idea}: {player} wins {wins / matches:.1%} of {matches} matches")
    return wins / matches


def earns(rank, player, matches, seed):
    """The share of tries within the allowance. Reviews are slow, so tries are resampled."""
    rng = random.Random(f"{seed} {rank.number} {player}")
    games = (tells.play(rank, player, rng)[0] for _ in range(matches * rank.length))
    given = [review(game, 0).given_away for game in games]
    tries = [sum(rng.choices(given, k=DAN_MATCHES * rank.length)) for _ in range(TRIES)]
    share = statistics.fmean(total <= rank.allowance for total in tries)
    by_match = [sum(given[n : n + rank.length]) for n in range(0, len(given), rank.length)]
    print(
        f"{rank.dan} dan, {rank.allowance} allowed: {player} earns it in {share:.1%} of tries,"
        f" giving away {statistics.fmean(tries):.1f} a try"
        f" (by match: {', '.join(f'{total:.1f}' for total in by_match)})"
    )
    return share


def kyu_marks(matches, seed):
    first, last = RANKS[0], RANKS[KYU_RANKS - 1]
    # Easy plays any card. The other is as likely to pass as to play a given card.
    for player in ("easy", "random"):
        yield f"{player} wins 10 kyu one time in 3", chance(first, player, matches, seed) >= 1 / 3
    normal = {rank: chance(rank, "normal", matches, seed) for rank in RANKS[:KYU_RANKS]}
    for (_, before), (rank, after) in pairwise(normal.items()):
        error = math.sqrt((before * (1 - before) + after * (1 - after)) / matches)
        yield f"Normal's chance falls at {rank.kyu} kyu", after <= before + NOISE * error
    yield "Normal wins 1 kyu at most one time in 6", normal[last] <= 1 / 6
    yield "thumb wins 1 kyu one time in 5", chance(last, "thumb", matches, seed) >= 1 / 5


def dan_marks(matches, seed):
    for rank, weak, strong in ((RANKS[KYU_RANKS], "normal", "thumb"), (RANKS[-1], "thumb", "hard")):
        yield f"{weak} seldom earns {rank.dan} dan", earns(rank, weak, matches, seed) < 1 / 20
        yield f"{strong} mostly earns {rank.dan} dan", earns(rank, strong, matches, seed) > 1 / 2


def tell_marks(games, seed):
    held = tells.measure(games, random.Random(f"{seed} tells"))
    for name, (_check, least) in tells.TELLS.items():
        share = statistics.fmean(held[name])
        print(f"{name}'s tell holds on {share:.1%} of {len(held[name])} turns")
        yield f"{name}'s tell is true", share >= least


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kyu", type=int, default=500, metavar="MATCHES")
    parser.add_argument("--dan", type=int, default=5, metavar="MATCHES")
    parser.add_argument("--tells", type=int, default=50, metavar="GAMES", help="at each table")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    marks = [
        *tell_marks(args.tells, args.seed),
        *kyu_marks(args.kyu, args.seed),
        *dan_marks(args.dan, args.seed),
    ]
    if missed := [mark for mark, is_met in marks if not is_met]:
        sys.exit(f"Missed: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
