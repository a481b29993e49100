"""The game of Sevens: rules, play and records, with no web framework in sight."""

import os
import sys

# `python -m` looks in the current folder first, where a pupil's bot may be called random.py.
if sys.argv[:1] == ["-m"] and __name__ in sys.orig_argv and not sys.flags.safe_path:
    sys.path.append(sys.path.pop(0))
    os.environ["PYTHONSAFEPATH"] = "1"  # for the arena's workers

from rules_engine.cards import JOKER, Card, Suit
from rules_engine.errors import BadDeal, BadRecord, IllegalMove, MalformedMove, Refusal
from rules_engine.game import Game
from rules_engine.layout import Layout
from rules_engine.moves import PASS, STOP, Move, MoveKind, Turn
from rules_engine.record import Record
from rules_engine.rules import PRESETS, Rules
from rules_engine.view import PassBar, SeatState, View

__all__ = [
    "JOKER",
    "PASS",
    "PRESETS",
    "STOP",
    "BadDeal",
    "BadRecord",
    "Card",
    "Game",
    "IllegalMove",
    "Layout",
    "MalformedMove",
    "Move",
    "MoveKind",
    "PassBar",
    "Record",
    "Refusal",
    "Rules",
    "SeatState",
    "Suit",
    "Turn",
    "View",
]
