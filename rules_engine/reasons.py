"""Something true that speaks for a move, worked out from one seat's `View`.

The search gives numbers, not motives, so a reason is a fact about the move and no more.
"""

from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from rules_engine.ai.gate import require_kernel
from rules_engine.cards import Card
from rules_engine.effects import Effects
from rules_engine.moves import Move
from rules_engine.view import View


class Why(Enum):
    NOTHING_TO_PLAY = auto()
    ONLY_MOVE = auto()
    GOES_OUT = auto()
    FREES_ONLY_YOURS = auto()  # `cards` become playable, and no other spot opens
    OPENS_THE_WAY = auto()  # `cards` of this hand come nearer to being playable
    CLOSES_AN_END = auto()  # a tunnel shuts the spot of `cards`, which is not in this hand
    OPENS_NOTHING = auto()
    KEEPS_BACK = auto()  # `cards` stay in hand, and would have opened the way only for others
    SAVES_A_PASS = auto()
    SHEDS_A_CARD = auto()
    BRIDGES = auto()
    SHEDS_THE_JOKER = auto()  # which may not be the last card
    FORCES_OUT = auto()
    CALLS_FOR = auto()  # the joker's card may have left the game unseen
    BLOCKS = auto()  # a pass, with `cards` as in KEEPS_BACK
    WAITS = auto()  # a pass that keeps `cards` for later
    GIVES_UP = auto()  # a chosen pass that eliminates


class Reason(NamedTuple):
    why: Why
    cards: tuple[Card, ...] = ()


def explain(view: View, move: Move) -> Reason:
    """The most telling fact about a legal move."""
    require_kernel(view.rules, "explain")
    if not view.plays:
        return Reason(Why.NOTHING_TO_PLAY)
    if move.is_pass:
        if view.pass_eliminates:
            return Reason(Why.GIVES_UP)
        if blockers := _blockers(view, move):
            return Reason(Why.BLOCKS, blockers)
        return Reason(Why.WAITS, tuple(sorted(view.hand & view.layout.open)))
    return next(_facts(view, move))


def _facts(view: View, move: Move) -> Iterator[Reason]:
    """Most telling first."""
    if move.joker_spot and view.cards_left_unseen:
        yield Reason(Why.CALLS_FOR, (move.joker_spot,))
    effects = Effects(view, move)
    if not effects.hand:
        yield Reason(Why.GOES_OUT)
    if len(view.legal_moves()) == 1:
        yield Reason(Why.ONLY_MOVE)

    after = effects.layout
    opened = after.open - view.layout.open
    if opened and opened <= view.hand:
        yield Reason(Why.FREES_ONLY_YOURS, tuple(sorted(opened)))
    if effects.own_nearer:
        yield Reason(Why.OPENS_THE_WAY, effects.own_nearer)
    if move.joker_spot:
        if move.card:
            yield Reason(Why.BRIDGES)
        if not view.rules.joker_last:
            yield Reason(Why.SHEDS_THE_JOKER)
        yield Reason(Why.FORCES_OUT, (move.joker_spot,))
    if shut := (after.closed_ends & view.layout.open) - view.hand:
        yield Reason(Why.CLOSES_AN_END, tuple(shut))
    if not opened:
        yield Reason(Why.OPENS_NOTHING)
    if blockers := _blockers(view, move):
        yield Reason(Why.KEEPS_BACK, blockers)
    if view.pass_bar is None and view.seats[view.turn].passes_left:
        yield Reason(Why.SAVES_A_PASS)
    yield Reason(Why.SHEDS_A_CARD)


def _blockers(view: View, move: Move) -> tuple[Card, ...]:
    """Playable cards that, after the move, would open a spot but lead to none of this hand's."""
    after = replace(view, layout=Effects(view, move).layout)
    plays = (Effects(after, Move(card)) for card in sorted(view.hand & view.layout.open))
    return tuple(
        play.laid[0]
        for play in plays
        if play.laid[0] in after.layout.open and play.opened and not play.own_nearer
    )
