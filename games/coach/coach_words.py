"""Moves, reasons and marks as the coach puts them."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games import words
from games.words import Naming, move_name, written
from rules_engine import Move
from rules_engine.reasons import Reason, Why
from rules_engine.review import Mark

MOST_CARDS = 3  # A reason names no more cards than this, so that it fits a phone.

MARK_NAMES = {
    Mark.INACCURACY: gettext_lazy("Inaccuracy"),
    Mark.MISTAKE: gettext_lazy("Mistake"),
    Mark.BLUNDER: gettext_lazy("Blunder"),
}
_REASONS = {
    Why.NOTHING_TO_PLAY: gettext_lazy("Pass: you have nothing to play."),
    Why.ONLY_MOVE: gettext_lazy("{move} is your only move."),
    Why.GOES_OUT: gettext_lazy("{move} empties your hand."),
    Why.FREES_ONLY_YOURS: gettext_lazy("{move} frees your {cards}, and nothing for the others."),
    Why.OPENS_THE_WAY: gettext_lazy("{move} opens the way to your {cards}."),
    Why.CLOSES_AN_END: gettext_lazy("{move} closes the other end of the row, at {cards}."),
    Why.OPENS_NOTHING: gettext_lazy("{move} opens no new spot for the others."),
    Why.KEEPS_BACK: gettext_lazy("{move} lets you keep blocking with {cards}."),
    Why.SAVES_A_PASS: gettext_lazy("{move} sheds a card and saves a pass for later."),
    Why.SHEDS_A_CARD: gettext_lazy("{move} takes you one card nearer to finishing."),
    Why.BRIDGES: gettext_lazy("{move} sheds two cards in one turn."),
    Why.SHEDS_THE_JOKER: gettext_lazy("{move} hands it on: it can’t be your last card."),
    Why.FORCES_OUT: gettext_lazy("{move} forces that card out."),
    Why.CALLS_FOR: gettext_lazy("{move} forces {cards} out, if it is still in the game."),
    Why.BLOCKS: gettext_lazy("Passing holds back {cards}, and so blocks the cards behind."),
    Why.GIVES_UP: gettext_lazy("Passing takes you out of the game now."),
    Why.WAITS: gettext_lazy("Passing keeps {cards} for a later turn."),
}


def reason_for(move: Move, reason: Reason, name: Naming = written) -> str:
    if reason.why is Why.WAITS and not reason.cards:
        return _("Passing keeps the joker for a later turn.")
    names = [name(card) for card in reason.cards[:MOST_CARDS]]
    cards = words.all_of(names) if names else ""
    return str(_REASONS[reason.why]).format(move=move_name(move, name), cards=cards)
