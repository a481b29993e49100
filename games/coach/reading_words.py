"""Who holds what, as the coach puts it. All of it is from a `View`."""

from collections.abc import Sequence
from functools import lru_cache

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import words
from rules_engine import Card, View, deduction
from rules_engine.ai import analysis
from rules_engine.deduction import Deduction

NEWS = 0.08  # by how much a chance must differ from card counting to be worth stating
LIKELY = 0.5


def guess(view: View, card: Card, names: Sequence[str]) -> str:
    def named(seats: Sequence[int]) -> str:
        return words.all_of([words.isolated(names[seat]) for seat in seats])

    holders, ruled_out = deduction.candidates(view, card), deduction.ruled_out(view, card)
    passed = ""
    if ruled_out:
        passed = _("{names} passed while it was open, and the rules make you play if you can.")
        passed = passed.format(names=named(ruled_out))
    if not holders:
        return " ".join(filter(None, (_("It left the game face down."), passed)))
    if len(holders) == 1 and not view.cards_left_unseen:
        why = passed or _("Nobody else has cards left.")
        return _("Certainly {name}.").format(name=named(holders)) + f" {why}"

    chances = _whereabouts(view)[card]
    total = sum(chances) / sum(view.seats[n].cards for n in view.still_playing if n != view.seat)
    counted = [total * seat.cards * (n != view.seat) for n, seat in enumerate(view.seats)]
    if max(abs(a - b) for a, b in zip(chances, counted, strict=True)) < NEWS:
        each = (f"{named([n])} {counted[n]:.0%}" for n in holders)
        text = _("Nothing is known beyond the card counts: {chances}.")
        return text.format(chances=words.listed(each))
    seat = max(holders, key=chances.__getitem__)
    text = (
        _("Probably {name} ({chance}).")
        if chances[seat] >= LIKELY
        else _("Most likely {name} ({chance}).")
    )
    said = [text.format(name=named([seat]), chance=f"{min(chances[seat], 0.99):.0%}"), passed]
    over = deduction.passes_over(view, card)
    # A pass is evidence only against those whose chance it has lowered.
    if not passed and (unlikely := [n for n in sorted(over) if chances[n] < counted[n] - NEWS / 2]):
        said.append(_("{names} passed while it was open.").format(names=named(unlikely)))
    elif not passed:
        said.append(
            _("That is read from which cards the others chose to play, and when they passed.")
        )
    return " ".join(filter(None, said))


def deduced(found: Deduction, view: View, names: Sequence[str]) -> str:
    cards = words.all_of([card.label for card in found.cards])
    if not view.rules.hold_back:
        text = ngettext(
            "{name} passed while {cards} was open, and so can’t hold it.",
            "{name} passed while {cards} were open, and so can’t hold any of them.",
            len(found.cards),
        )
    else:
        text = ngettext(
            "{name} passed while {cards} was open, and so probably doesn’t hold it: {chance}, "
            "where card counts alone say {counted}.",
            "{name} passed while {cards} were open, and so probably holds none of them: {chance}, "
            "where card counts alone say {counted}.",
            len(found.cards),
        )
    figures = {"chance": f"{min(found.chance, 0.99):.0%}", "counted": f"{found.by_counting:.0%}"}
    return text.format(name=words.isolated(names[found.seat]), cards=cards, **figures)


@lru_cache(64)  # someone taps several spots of one position
def _whereabouts(view: View) -> dict[Card, tuple[float, ...]]:
    return analysis.whereabouts(view, analysis.rng_for(view, "whereabouts"))
