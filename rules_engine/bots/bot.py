"""A bot's file, and what can go wrong with it."""

import linecache
import sys
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

SECONDS_A_MOVE = 1.0
MOST_LETTERS = 300  # of anything that a bot's process says

_NOT_ITS_OWN = (Path(__file__).parents[1], Path(sys.prefix), Path(sys.base_prefix))


class Fault(Exception):
    """What a bot did wrong, and at which line of its own code."""

    def __init__(self, what: str, where: str = "") -> None:
        super().__init__(what, where)
        self.what, self.where = what, where

    def __str__(self) -> str:
        return f"{self.what}\n  {self.where}" if self.where else self.what


class Overrun(Fault):
    """It took too long, so its process was ended."""


class Crash(Fault):
    """Its process died, or its file would not load. It misses the rest of the game."""


class Line(NamedTuple):
    file: str
    number: int

    def __str__(self) -> str:
        code = linecache.getline(self.file, self.number).strip()
        return printable(f"{Path(self.file).name}, line {self.number}" + (code and f": {code}"))


@dataclass(frozen=True)
class Bot:
    path: Path  # absolute
    name: str
    seconds: float = SECONDS_A_MOVE
    is_broken: bool = False  # it failed to load, and is not tried again

    def __str__(self) -> str:
        return self.name

    def owns(self, file: str) -> bool:
        """Whether this is its file or a helper beside it, rather than a library."""
        path, folder = Path(file), self.path.parent
        if path.parent == folder:
            return True
        is_library = "site-packages" in path.parts or any(map(path.is_relative_to, _NOT_ITS_OWN))
        return path.is_relative_to(folder) and not is_library


def printable(text: str) -> str:
    """One short line, with nothing in it that would steer a terminal or fail to encode."""
    letters = unicodedata.normalize("NFC", text[:MOST_LETTERS])
    return "".join("?" if unicodedata.category(c) in ("Cc", "Cs") else c for c in letters)
