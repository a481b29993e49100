"""The place where another feature can say something about one seat of a replay."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import ClassVar

from django.http import HttpRequest

from games.board.hand import Note
from games.replays.finding import Replay
from rules_engine import Card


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
