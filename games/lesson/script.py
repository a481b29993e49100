"""A first game, on a fixed deal whose opening rounds are scripted for everyone."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.tables.snapshot import Snapshot
from rules_engine import Move

HANDS = [
    "S3 S6 SJ H5 H9 HQ HK D4 D7 D8 DJ C5 C9",
    "S5 S7 S10 SQ H4 H8 D3 D5 D9 D10 C4 C8 C10",
    "SA SK HA H2 H7 H10 HJ DA DK CA C2 CQ CK",
    "S2 S4 S8 S9 H3 H6 D2 D6 DQ C3 C6 C7 CJ",
]

# Each round: what the learner is told, then their move and the CPUs' answers.
_ROUNDS = [
    (
        gettext_noop("Get rid of your cards to win. The ♦8 fits next to the ♦7. Tap it twice."),
        "D8 D9 pass S8",
    ),
    (
        gettext_noop("Well done! Rows grow the other way too. Bright cards fit: play your ♠6."),
        "S6 S5 pass D6",
    ),
    (
        gettext_noop("Now no card is bright, so press Pass. The dots show your three free passes."),
        "pass H8 pass S9",
    ),
    (
        gettext_noop(
            "Your ♥9 fits, but CPU2 has no passes left and may need it. Hold it back: Pass!"
        ),
        "pass D10 pass S4",
    ),
    (
        gettext_noop(
            "A fourth pass eliminated CPU2, whose cards went on the table. Now play the ♥9."
        ),
        "H9 D5 H6",
    ),
    (
        gettext_noop(
            "See the orange chips? Someone may be holding those cards back. Play your ♥Q."
        ),
        "HQ C8 C6",
    ),
]
_DONE = gettext_noop(
    "That’s all of Sevens! Finish this game your own way, or go for your first rank."
)
_SCRIPT = [
    (number, Move.parse(text))
    for number, (_text, moves) in enumerate(_ROUNDS, 1)
    for text in moves.split()
]


class Step(NamedTuple):
    number: int
    of: int
    text: str
    move: str  # empty once the learner is on their own


def next_move(table: Snapshot) -> Move | None:
    """The only move that the lesson allows next, if it is still under way."""
    if table.deal and len(table.deal.made_by) < len(_SCRIPT):
        return _SCRIPT[len(table.deal.made_by)][1]
    return None


def step(table: Snapshot) -> Step | None:
    if not (table.deal and table.is_playing):
        return None
    made, steps = len(table.deal.made_by), len(_ROUNDS) + 1
    if made >= len(_SCRIPT):
        return Step(steps, steps, _(_DONE), "")
    number, move = _SCRIPT[made]
    if table.deal.game.turn != 0:
        return Step(number, steps, _("Watch: the others take their turns."), "wait")
    return Step(number, steps, _(_ROUNDS[number - 1][0]), str(move))


def reminder(move: Move) -> str:
    if move.card:
        return _("That would work too! For this lesson, play %(card)s.") % {"card": move.card.label}
    return _("That would work too! For this lesson, press Pass.")
