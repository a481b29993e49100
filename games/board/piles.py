"""Covered cards, for whoever may see them."""

from collections.abc import Iterable

from django.utils.safestring import SafeString

from games import words
from games.board.fragments import cached, render
from rules_engine import Card, Rules, View, scoring


def pips_in(rules: Rules, cards: Iterable[Card]) -> int:
    return sum(scoring.of(rules).card_price(rules, card) for card in cards)


def pile_html(view: View, seat: int) -> SafeString:
    """Empty if the view has none of that seat's covered cards."""
    return _pile(view.rules, view.pile(seat)) if view.seats[seat].covered else SafeString()


@cached(1024)
def _pile(rules: Rules, pile: tuple[Card, ...]) -> SafeString:
    context = {"cards": rules.in_order(pile), "pips": words.pips(pips_in(rules, pile))}
    return render("board/pile.html", context) if pile else SafeString()
