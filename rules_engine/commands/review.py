"""Judge the choices in a game record, each on what its player knew."""

import argparse
from pathlib import Path

from rules_engine.ai.analysis import points_of
from rules_engine.commands.options import Refused, read_record
from rules_engine.record import Record
from rules_engine.review import Mark, Review, Verdict, care_for, judge, turns


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a game record (JSON)")
    parser.add_argument("--seat", type=int, help="only this seat, counted from 0")
    parser.add_argument("--seed", type=int, default=0, help="sample other hidden hands")


def run(args: argparse.Namespace) -> int:
    found = read_record(args.file)
    seats = range(found.game.players)
    if args.seat is not None and args.seat not in seats:
        raise Refused(f"there is no seat {args.seat}: choose from 0 to {seats[-1]}")
    print("Expected points of each legal move, best first; * is the move played.")
    if found.game.rules.stuck == "cover":
        print("Points are the pips by which a seat ends under the others' mean.")
    for seat in seats if args.seat is None else [args.seat]:
        _print_seat(found, seat, args.seed)
    if not found.game.is_over:
        print(f"\nlegal but unfinished: seat {found.game.turn} is to move")
    return 0


def _print_seat(found: Record, seat: int, seed: int) -> None:
    game = found.game
    print(f"\nseat {seat}" + (f": {found.players[seat]}" if found.players else ""), flush=True)
    verdicts = []
    for view, move in turns(game, seat):
        verdicts.append(judge(view, move, seed, care_for(game)))
        if verdicts[-1].is_choice:
            print(_line(verdicts[-1]), flush=True)
    if not verdicts:
        print("  no turn yet")
        return
    review = Review.of(game, tuple(verdicts))
    accuracy = "none (no choices)" if review.accuracy is None else f"{review.accuracy:.0f}%"
    print(f"  accuracy: {accuracy};", ", ".join(f"{m.value} {review.count(m)}" for m in Mark))
    scored = f", scored {round(points_of(game, seat), 2)}" if game.is_over else ""
    print(f"  deal worth {review.worth:.2f}, given away {review.given_away:.2f}{scored}")


def _line(verdict: Verdict) -> str:
    moves = "  ".join(
        f"{'*' if move == verdict.played else ''}{move} {points:.2f}"
        for move, points in verdict.points.items()
    )
    mark = verdict.mark
    note = f"  {mark.sign} {mark.value}, loses {verdict.loss:.2f}" if mark else ""
    if verdict.theme:
        note += f" (tip: {verdict.theme.value})"
    if found := verdict.consequence:
        what = " ".join(map(str, (found.kind.value, *found.cards)))
        whose = "" if found.rival is None else f", seat {found.rival}"
        chances = f"{found.after_better:.0%} after {found.moves[0]}, not {found.after_worse:.0%}"
        note += f" [{what}{whose}: {chances}]"
    return f"  move {verdict.number:>3}: {moves}{note}"
