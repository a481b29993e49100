"""The place where another feature can say something about one seat of a replay."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from django.http import HttpRequest

from games.board.hand import Note
from games.replays.finding import Replay
from rules_engine import Card


class Origin(NamedTuple):
    """The real game that a replay was made from."""

    verdict: str  # how the two compare
    in_short: str
    url: str


origins: list[Callable[[Replay], Origin | None]] = []  # a feature that makes replays adds to it


def origin_of(replay: Replay) -> Origin | None:
    return next(filter(None, (find(replay) for find in origins)), None)


@dataclass(frozen=True)
class Comment:
    """On one position."""

    said: str = ""  # for a screen reader
    caption: str = ""  # in place of the move's own words
    roomy: bool = False  # other positions have captions, so leave room for one
    sign: str = ""  # beside the move in the list
    better: Collection[Card] = ()
    shades: Mapping[Card, str] = field(default_factory=dict)
    panel: str = ""  # in place of the caption and the hand
    beside_hand: str = ""
    notes: Mapping[Card | None, Note] = field(default_factory=dict)
    marks: str = ""  # attributes of #frame
    detail: str = ""  # for the side panel


@dataclass(frozen=True)
class Commentary:
    """This one is silent. A feature subclasses it, and sets `Commentary.chosen` to its class."""

    chosen: ClassVar[type[Commentary]]

    replay: Replay
    seat: int
    sight: str  # the part of the address that names the seat
    request: HttpRequest

    def on(self, move: int) -> Comment:
        return Comment()

    def parts(self, move: int) -> dict[str, str]:
        """The page's `head`, a `form` and its `buttons`, `more` for the menu, and a `summary`."""
        return {"buttons": "", "summary": ""}


Commentary.chosen = Commentary
