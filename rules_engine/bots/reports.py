"""What a bot's author is handed: its faults, and the games worth a second look."""

import os
import re
import shlex
import subprocess
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import NamedTuple

from rules_engine import record
from rules_engine.bots.bot import SECONDS_A_MOVE, Bot
from rules_engine.bots.referee import Conduct


class Comparison(NamedTuple):
    """A bot's game, and Hard's with the same cards."""

    file: Path
    seat: int
    points: int
    hards_points: int
    hards_record: str


def keep(path: Path, text: str) -> Path:
    """Write `text` at `path`, or under a numbered name if another file is there."""
    data = text.encode()
    path.parent.mkdir(parents=True, exist_ok=True)
    others = (path.with_stem(f"{path.stem}_{number}") for number in count(2))
    while path.exists() and not (path.is_file() and path.read_bytes() == data):
        path = next(others)
    if not path.exists():
        path.write_bytes(data)
    return path


def command(*words: object) -> str:
    """As it can be pasted into this system's shell."""
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return "python -m rules_engine " + join([str(word) for word in words])


def faults(bot: Bot, conduct: Conduct, folder: Path) -> list[str]:
    """A count, and then each different fault. Their records are written to `folder`."""
    total = f"{bot}: {conduct.faults} of {conduct.choices} choices were faults, and made at random."
    if conduct.unasked:
        total += f" At {conduct.unasked} it was not asked, after overruns or a crash."
    reports = [total]
    limit = () if bot.seconds == SECONDS_A_MOVE else ("--seconds", f"{bot.seconds:g}")
    for fault, text in conduct.incidents.values():
        game = record.read(text).game
        try:
            file = keep(folder / f"{file_name(bot)}.json", text)
            again = command("try", _shortest(bot.path), _shortest(file), *limit)
            ending = f"To see it again: {again}"
        except OSError as error:
            ending = f"Its record could not be saved in {folder} ({error.strerror}):\n{text}"
        reports.append(f"{bot} {fault}\n\n{game.view(game.turn)}\n\n{ending}")
    return reports


def worst(games: Iterable[Comparison], most: int) -> list[str]:
    """A line for each game in which the bot fell furthest short. Hard's is saved beside it."""
    short = [game for game in games if game.points < game.hards_points]
    return [
        f"  scored {game.points}, Hard {game.hards_points} "
        f"({keep(game.file.with_stem(f'{game.file.stem}-hard'), game.hards_record).name}): "
        + command("review", game.file, "--seat", game.seat)
        for game in sorted(short, key=lambda game: game.points - game.hards_points)[:most]
    ] or ["  none: it did as well as Hard"]


def file_name(bot: Bot) -> str:
    return re.sub(r"\W", "_", bot.path.stem)[:50]


def _shortest(path: Path) -> Path:
    near = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
    return path.absolute() if str(near).startswith("-") else near
