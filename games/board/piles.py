"""Covered cards, for whoever may see them."""

from django.utils.safestring import SafeString

from games import words
from games.board.fragments import cached, render
from rules_engine import Card, MoveKind, Rules, View, scoring


def is_all_lost(view: View) -> bool:
    """Whether this seat can tell that it will never play another card."""
    if view.rules.stuck != "cover" or not view.hand:
        return False
    # Whoever covers has no play. So nobody holds a spot that was open when each of them last did.
    covers = {t.seat: n for n, t in enumerate(view.history) if t.move.kind is MoveKind.COVER}
    rivals = (seat for seat in view.still_playing if seat != view.seat)
    proof = min((covers.get(seat, -1) for seat in rivals), default=len(view.history))
    gone = (spot for spot, since in view.opened if since <= proof and spot not in view.hand)
    return view.hand <= view.killed.union(*map(view.layout.beyond, gone))


def pile_html(view: View, seat: int) -> SafeString:
    """Empty if the view has none of that seat's covered cards."""
    return _pile(view.rules, view.pile(seat)) if view.seats[seat].covered else SafeString()


@cached(1024)
def _pile(rules: Rules, pile: tuple[Card, ...]) -> SafeString:
    pips = words.pips(scoring.of(rules).price(rules, pile))
    context = {"cards": rules.in_order(pile), "pips": pips}
    return render("board/pile.html", context) if pile else SafeString()
