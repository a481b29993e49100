"""Measures the ratings of Easy and Hard in the arena. With --write, they become the anchors."""

import argparse
import json
import sys

from games.ratings import scale
from rules_engine.ai.arena import Arena, Pairing


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--easy", type=int, default=2000, metavar="GAMES", help="0 to skip")
    parser.add_argument("--hard", type=int, default=400, metavar="GAMES", help="0 to skip")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--write", action="store_true")
    args = parser.parse_args()
    stored, drifted = json.loads(scale.ARENA_FILE.read_text()), []
    with Arena(args.jobs) as arena:
        for level, before in stored.items():
            if not getattr(args, level):
                continue
            pairing = Pairing(level, "normal", players=scale.ARENA_RIVALS + 1)
            result = arena.play(pairing, getattr(args, level))
            points, margin = result.points
            low, rating, high = (scale.from_arena(points + n * margin) for n in (-1, 0, 1))
            print(f"{pairing}, {result.games} games: {result.points} points a game")
            print(f"  rating {rating} ({low} to {high}); the anchor is {scale.ANCHORS[level]}")
            if abs(points - before["points"]) > margin + before["margin"]:
                drifted.append(level)
            before.update(points=round(points, 3), margin=round(margin, 3), games=result.games)
    if args.write:
        scale.ARENA_FILE.write_text(json.dumps(stored, indent=2) + "\n")
    elif drifted:
        sys.exit(f"No longer as strong as its anchor says: {', '.join(drifted)}")


if __name__ == "__main__":
    main()
