"""Every player's hand, face up."""

from collections.abc import Collection, Mapping, Sequence

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.board.fragments import fragment, joined
from games.board.piles import pile_html
from games.board.seats import Person, pass_dots
from games.words import ordinal
from rules_engine import JOKER, Card, View


def open_hands_html(
    views: Sequence[View],
    people: Sequence[Person],
    first: int,
    chosen: Collection[int],
    shades: Mapping[Card, str] | None = None,
) -> SafeString:
    """In turn order from seat `first`. `chosen` numbers the passes that were not forced."""
    return joined(
        _hand(views[seat], people[seat], seat == first, chosen, shades or {})
        for seat in (*range(first, len(views)), *range(first))
    )


def _hand(
    view: View, person: Person, is_first: bool, chosen: Collection[int], shades: Mapping[Card, str]
) -> SafeString:
    state = view.seats[person.position]
    playable = {JOKER if move.joker_spot else move.card for move in view.plays}
    cards = joined(
        fragment(
            "board/open_card.html",
            card=card,
            playable=card in playable,
            shade=shades.get(card),
            fits=card in view.layout.open and not view.is_over,
        )
        for card in view.rules.in_order(view.hand)
    )
    status, by_choice = _status(view, person.position, chosen)
    return fragment(
        "board/open_hand.html",
        person=person,
        is_first=is_first,
        cards=cards,
        dots=pass_dots(state, view.rules),
        pile=pile_html(view, person.position),
        to_move=view.my_turn,
        eliminated=state.eliminated,
        status=status,
        by_choice=by_choice,
    )


def _status(view: View, seat: int, chosen: Collection[int]) -> tuple[str, bool]:
    """A few words on the seat, and whether they mark a chosen pass."""
    state = view.seats[seat]
    if state.place:
        place = ordinal(state.place)
        return _("eliminated · %(place)s") % {"place": place} if state.eliminated else place, False
    if view.my_turn:
        return _("to move") if view.asker is None else _("to give"), False
    latest = max((n for n, turn in enumerate(view.history, 1) if turn.seat == seat), default=0)
    if latest in chosen:
        return _("chose to pass"), True
    return _("had to pass") if latest and view.history[latest - 1].move.is_pass else "", False
