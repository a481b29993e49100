"""The coach's reasons where a stuck player covers a card or is given one."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import words
from games.coach.coach_words import MOST_CARDS
from games.words import Naming, move_phrase, written
from rules_engine import Card, Move, MoveKind, View
from rules_engine.stuck_reasons import Measure, Respect, difference, measures, merit


class StuckAdvice(NamedTuple):
    """What speaks for a good move."""

    view: View
    move: Move

    def text(self, name: Naming = written) -> str:
        view, move = self
        if found := merit(view, move):
            return _filled(_in_favour(move, found), move, found, name)
        plain = next(measures(view, move))
        if move.kind is MoveKind.COVER:
            text = _against(move, plain) if plain.cards else _in_favour(move, plain)
        elif move.is_pass:
            text = _("Pass: you have nothing to play.")
        elif len(view.legal_moves()) == 1:
            text = _("{move} is your only move.")
        elif move.kind is MoveKind.STOP:
            text = _("Stopping keeps a card to play on a later turn.")
        elif view.rules.stuck == "cover":
            text = _("{move} goes down, so it can’t count against you.")
        else:
            text = _("{move} takes you one card nearer to finishing.")
        return _filled(text, move, plain, name)

    def shades(self) -> dict[Card, str]:
        return _shaded(merit(self.view, self.move), "gained")


class StuckExplanation:
    """Why a move is worse than the right ones. The guide's tips are not about these rules."""

    tip = None

    def __init__(
        self, view: View, worse: Move, right: Sequence[Move], points: Mapping[Move, float]
    ) -> None:
        self.view, self.worse, self.better = view, worse, right[0]
        self.gap = points[self.better] - points[worse]
        self.found = difference(view, worse, right)

    def against(self, name: Naming = written) -> str:
        """It does not give the better move away."""
        if self.found is None:
            return _("Another move does better than {worse}.").format(
                worse=move_phrase(self.worse, name)
            )
        return _filled(_against(self.worse, self.found.worse), self.worse, self.found.worse, name)

    def in_favour(self, name: Naming = written) -> str:
        if self.found is None:
            if self.view.rules.stuck == "cover":
                text = _("{better} gains {gap} more on the others than {worse}, on average.")
                gap = words.pips(max(1, round(self.gap)))
            else:
                text = _("{better} scores {gap} better than {worse}, on average.")
                gap = f"{self.gap:.2f}"
            better, worse = subject(self.better, name), move_phrase(self.worse, name)
            return text.format(better=better, worse=worse, gap=gap)
        text = _in_favour(self.better, self.found.better)
        return _filled(text, self.better, self.found.better, name)

    def in_full(self, name: Naming = written) -> str:
        return " ".join(filter(None, (self.found and self.against(name), self.in_favour(name))))

    def shades(self, *, of_better: bool = True) -> dict[Card, str]:
        worse, better = self.found or (None, None)
        return _shaded(worse, "lost") | _shaded(better if of_better else None, "gained")


def subject(move: Move, name: Naming = written) -> str:
    """For the start of a sentence."""
    if move.is_play or move.is_pass:
        return words.move_name(move, name)
    return str(capfirst(move_phrase(move, name)))


def _against(move: Move, measure: Measure) -> str:
    count = len(measure.cards)
    match measure.respect:
        case Respect.COST if count > 1:
            return _("Covering {card} also loses your {cards}: {pips}.")
        case Respect.COST:
            return _("Covering {card} costs {pips}.")
        case Respect.SHUTS_OUT if count:
            return _("Covering {card} shuts out only {pips} of the others’ cards.")
        case Respect.SHUTS_OUT:
            return _("Covering {card} shuts out no more of the others’ cards.")
        case Respect.WAIT if count:
            return ngettext(
                "{card} waits for only {count} card that isn’t yours.",
                "{card} waits for only {count} cards that aren’t yours.",
                count,
            )
        case Respect.WAIT:
            return _("{card} waits for nobody else, so you can play it yourself.")
        case Respect.STRANDS:
            return _("Giving {card} leaves your {cards} waiting for it.")
        case Respect.SHEDS_PIPS if move.card:
            return _("{move} rids you of only {pips}.")
        case Respect.FINISH:
            return _("Stopping misses the chance to finish.")
        case _ if move.kind is MoveKind.STOP:
            return _("Stopping wastes a free play.")
        case Respect.OWN_CARDS if count:
            return _("{move} leads to less of your own hand than another card does.")
        case Respect.OWN_CARDS:
            return _("{move} opens the way to none of your cards.")
        case Respect.OTHERS_CARDS:
            return ngettext(
                "{move} opens the way to {count} card that isn’t yours.",
                "{move} opens the way to {count} cards that aren’t yours.",
                count,
            )
        case Respect.ANOTHER_PLAY:
            return _("{move} earns no extra play.")
    return _("{move} leaves you no card ready for your next turn.")


def _in_favour(move: Move, measure: Measure) -> str:
    count = len(measure.cards)
    match measure.respect:
        case Respect.COST if count:
            return _("Covering {card} costs you only {pips}.")
        case Respect.COST:
            return _("{card} is lost already, so covering it costs nothing more.")
        case Respect.SHUTS_OUT:
            return _("Covering {card} shuts out {pips} of the others’ cards.")
        case Respect.WAIT:
            return ngettext(
                "{move} rids you of a card that waits for {count} card that isn’t yours.",
                "{move} rids you of a card that waits for {count} cards that aren’t yours.",
                count,
            )
        case Respect.STRANDS:
            return _("Giving {card} leaves none of your cards waiting for it.")
        case Respect.SHEDS_PIPS:
            return _("{move} rids you of {pips}.")
        case Respect.FINISH:
            return _("{move} empties your hand.")
        case Respect.FREE_PLAY:
            return _("{move} sheds a card without spending a turn.")
        case Respect.OWN_CARDS:
            return _("{move} opens the way to your {cards}.")
        case Respect.OTHERS_CARDS if count:
            return ngettext(
                "{move} opens the way to only {count} card that isn’t yours.",
                "{move} opens the way to only {count} cards that aren’t yours.",
                count,
            )
        case Respect.OTHERS_CARDS:
            return _("{move} opens no new spot for the others.")
        case Respect.ANOTHER_PLAY:
            return _("{move} ends a row, so you may play again.")
    return _("{move} leaves you {cards} to play next.")


def _filled(text: str, move: Move, measure: Measure, name: Naming) -> str:
    named = [name(card) for card in measure.cards if card != move.card]
    # The pips of a cover are those of all its cards, so none may go unnamed.
    named = named if measure.respect is Respect.COST else named[:MOST_CARDS]
    return text.format(
        move=subject(move, name),
        card=move.card and name(move.card),
        cards=words.all_of(named) if named else "",
        count=len(measure.cards),
        pips=words.pips(measure.number),
    )


def _shaded(measure: Measure | None, shade: str) -> dict[Card, str]:
    """Only cards that speak the way that the shade does."""
    telling = {
        "lost": (Respect.COST, Respect.STRANDS, Respect.OTHERS_CARDS),
        "gained": (Respect.SHUTS_OUT, Respect.OWN_CARDS, Respect.READY),
    }
    is_telling = measure and measure.respect in telling[shade]
    return dict.fromkeys(measure.cards, shade) if measure and is_telling else {}
