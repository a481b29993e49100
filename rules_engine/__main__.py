"""`python -m rules_engine COMMAND`."""

import argparse
import codecs
import io
import sys
from collections.abc import Sequence

from rules_engine.cards import SUITS
from rules_engine.commands import (
    arena,
    check,
    league,
    play,
    puzzles,
    renew,
    review,
    rivals,
    train,
    try_bot,
)
from rules_engine.commands.options import Refused

COMMANDS = {
    "check": check,
    "review": review,
    "arena": arena,
    "league": league,
    "play": play,
    "try": try_bot,
    "train": train,
    "rivals": rivals,
    "puzzles": puzzles,
    "renew": renew,
}

_SUIT_LETTERS = str.maketrans({suit.symbol: suit.letter for suit in SUITS})


def main(argv: Sequence[str] | None = None) -> int:
    _suit_any_console()
    parser = argparse.ArgumentParser(prog="python -m rules_engine", description="Sevens tools.")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, command in COMMANDS.items():
        command.configure(
            commands.add_parser(name, help=command.__doc__, description=command.__doc__)
        )
    args = parser.parse_args(argv)
    try:
        status: int = COMMANDS[args.command].run(args)
    except Refused as reason:
        print(reason, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        return 130
    return status


def _suit_any_console() -> None:
    """Where the console cannot show ♥9, print H9; escape whatever else it lacks."""
    codecs.register_error("suit_letters", _in_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="suit_letters")


def _in_ascii(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    text = error.object[error.start : error.end].translate(_SUIT_LETTERS)
    return text.encode("ascii", "backslashreplace").decode(), error.end


if __name__ == "__main__":
    sys.exit(main())
