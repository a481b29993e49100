"""Rules, cards and moves as the kernel's integers."""

from collections.abc import Iterable

import numpy as np

from rules_engine.ai.kernel import state as at
from rules_engine.ai.kernel.machine import IntArray
from rules_engine.cards import DECK, Card
from rules_engine.moves import PASS, Move
from rules_engine.rules import OPTIONS, SCORINGS, Rules


def mask(cards: Iterable[Card]) -> int:
    return sum(1 << card for card in cards)


def move_code(move: Move) -> int:
    card, spot = (at.NONE if part is None else part for part in (move.card, move.joker_spot))
    return card | spot << 6


def move_of(code: int) -> Move:
    card, spot = (None if part == at.NONE else DECK[part] for part in (code & at.NONE, code >> 6))
    return Move(card, spot) if card or spot else PASS


def empty_table(rules: Rules, players: int) -> IntArray:
    """A state with the rules set and no cards dealt."""
    s = np.zeros(at.SIZE, np.int64)
    s[at.PLAYERS] = s[at.PLAYING] = players
    s[at.HOLD_BACK] = rules.hold_back
    s[at.LAST_PASS_BY_CHOICE] = rules.last_pass_by_choice
    s[at.ROW_LIMIT] = rules.passes_in_a_row or 0
    s[at.FACE_DOWN] = rules.eliminated_cards == "face_down"
    s[at.JOKER_RULE] = OPTIONS["joker"].index(rules.joker)
    s[at.JOKER_LAST] = rules.joker_last
    s[at.ENDS] = OPTIONS["ends"].index(rules.ends)
    s[at.FIRST_OUT] = rules.finish == "first_out"
    s[at.ACE_HIGH] = rules.ace == "high"
    s[at.SCORING] = SCORINGS.index(rules.scoring)
    if rules.opening_card and not rules.lay_sevens:
        s[at.MUST_OPEN] = 1 << rules.opening_card
    s[at.PASSES_LEFT : at.PASSES_LEFT + players] = rules.passes or at.UNLIMITED
    return s
