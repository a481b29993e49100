"""The arguments that several commands take."""

import argparse
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from rules_engine import BadRecord, Record, record
from rules_engine.ai import LEVELS, arena, kernel_plays
from rules_engine.bots.bot import SECONDS_A_MOVE, Bot, printable
from rules_engine.bots.entries import load_fault
from rules_engine.bots.referee import Player
from rules_engine.rules import MAX_PLAYERS, MIN_PLAYERS

MOST_SECONDS = 86_400


class Refused(Exception):
    """The command cannot go on, and this says why."""


@contextmanager
def using(path: Path) -> Iterator[None]:
    """Trouble with this file or folder ends the command, with a message that names it."""
    try:
        yield
    except OSError as error:
        raise Refused(f"{path}: {error.strerror}") from None
    except BadRecord as error:
        raise Refused(f"{path}: {error}") from None


def read_record(path: Path) -> Record:
    with using(path), path.open("rb") as file:
        # One byte over is enough to refuse a file of any size.
        return record.read(file.read(record.MAX_BYTES + 1))


def positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above zero")
    return int(text)


def seconds(text: str) -> float:
    if not 0.001 <= float(text) <= MOST_SECONDS:
        raise argparse.ArgumentTypeError(f"{text!r} is not from 0.001 to {MOST_SECONDS}")
    return float(text)


def rules(text: str) -> str:
    try:
        arena.rules_named(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return text


def level_or_file(text: str) -> str:
    if text not in arena.PLAYERS and not Path(text).is_file():
        levels = ", ".join(arena.PLAYERS)
        raise argparse.ArgumentTypeError(f"{text!r} is neither a bot's file nor one of {levels}")
    return text


def add_seconds(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seconds", type=seconds, default=SECONDS_A_MOVE, help="a bot's time a move (default: 1)"
    )
    parser.epilog = "This is no sandbox: a bot can do whatever you can. Run only code you trust."


def add_table(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rules",
        type=rules,
        default="standard",
        help=f"{', '.join(arena.RULES)}; or with changes, as in joker,passes=5,ends=linked",
    )
    parser.add_argument(
        "--players", type=int, choices=range(MIN_PLAYERS, MAX_PLAYERS + 1), default=4
    )
    add_seconds(parser)


def add_measuring(parser: argparse.ArgumentParser, games: int) -> None:
    add_table(parser)
    parser.add_argument(
        "--games",
        type=positive,
        default=games,
        help=f"rounded up to whole deals (default: {games})",
    )
    parser.add_argument("--seed", type=int, default=0, help="for other deals")
    parser.add_argument("--jobs", type=positive, help="processes (default: one for each core)")
    parser.add_argument(
        "--save", type=Path, metavar="FOLDER", help="keep the games, and name a bot's worst"
    )


def player(text: str, args: argparse.Namespace) -> Player:
    """A level, or a bot that loads."""
    if text in arena.PLAYERS:
        if text not in LEVELS and not kernel_plays(arena.rules_named(args.rules)):
            raise Refused(f"{text} cannot play these rules: choose from {', '.join(LEVELS)}")
        return text
    bot = Bot(Path(text).resolve(), printable(text), args.seconds)
    if fault := load_fault(bot):
        raise Refused(f"{bot} {fault}")
    return bot


def make_folders(folders: Sequence[Path | None]) -> None:
    """Before the games, so that none is played for nothing."""
    for folder in filter(None, folders):
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            raise Refused(f"cannot write in the folder {folder}: {error.strerror}") from None
