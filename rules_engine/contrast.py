"""Why one move is worse than others, from what the seat knew.

The search gives numbers, not motives. So a reason is a fact that sets the move apart from every
one of the better moves. A fact that only some of them share cannot be why they are better.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from rules_engine.cards import JOKER
from rules_engine.effects import Cards, Effects
from rules_engine.moves import Move
from rules_engine.view import View

FEW_CARDS = 3  # a rival with no more than this is about to finish
MANY_PIPS = MANY_CARDS = 3  # a smaller difference is not worth a mention


class Theme(Enum):
    """Each value is the name of a tip in the strategy guide."""

    OWN_CARDS = "own-cards"
    DELAY = "delay"
    GIVE_LEAST = "give-least"
    BLOCK = "block"
    SQUEEZE = "squeeze"  # only the playouts can tell one: see `consequences`
    SAVE_PASSES = "far-cards"
    RACE = "race"
    DOTS = "dots"
    JOKER = "joker"
    TUNNEL = "tunnel"
    PIPS = "pips"
    SUBTLE = "subtle"


class Fact(Enum):
    """Of the worse move, unless it says otherwise."""

    MISSES_THE_FINISH = auto()
    ELIMINATES = auto()
    STRANDS_THE_JOKER = auto()  # it leaves too few cards for the joker ever to be played
    KEEPS_THE_JOKER = auto()  # which may not be the last card
    SPENDS_THE_JOKER = auto()
    INVITES_THE_JOKER = auto()  # `lost` stay playable, so a rival's joker can force them out
    BARES_THE_LAST_CARD = auto()  # likewise, and then the joker would be all that is left
    SHUTS_OWN_CARDS = auto()  # a tunnel's closing end sets `lost` back
    LEAVES_AN_END_OPEN = auto()  # the better move closes the end at `gained`
    KEEPS_PIPS = auto()  # `number` more of them
    GIFT = auto()  # it frees `lost`, none of them the player's; the better move frees `gained`
    BIGGER_GIFT = auto()  # likewise, and the better move frees fewer such cards
    OPENS_A_SPOT = auto()  # at `lost`, and the better move opens none for the others
    STARTS_A_ROW = auto()  # which frees `lost` of the others', far more than the better move does
    IGNORES_OWN_CARDS = auto()  # the better move leads toward `gained`, which wait on others
    SHORTER_ROAD = auto()  # `gained` has `number` cards to wait for, more than any of `lost`
    RUNS_DRY = auto()  # it leaves nothing playable, and the better move leaves `gained`
    SPENDS_A_PASS = auto()  # while `lost` wait on others; `number` passes would be left
    LOSES_A_TURN = auto()
    SUBTLE = auto()


class Contrast(NamedTuple):
    fact: Fact
    theme: Theme
    lost: Cards = ()  # the cards that speak against the worse move
    gained: Cards = ()  # and for the first of the better ones
    number: int = 0
    rival: int | None = None  # who has no passes left; for a race or pips, few cards


def contrast(view: View, worse: Move, better: Sequence[Move]) -> Contrast:
    """The most telling difference. `better` has every move that is as good as the best."""
    return next(_differences(view, Effects(view, worse), [Effects(view, m) for m in better]))


def _differences(view: View, worse: Effects, better: list[Effects]) -> Iterator[Contrast]:
    """Most telling first."""
    if worse.hand and not any(each.hand for each in better):
        yield Contrast(Fact.MISSES_THE_FINISH, Theme.RACE)
    if worse.move.is_pass and view.pass_eliminates:
        yield Contrast(Fact.ELIMINATES, Theme.SAVE_PASSES)
    if _strands_joker(worse) and not any(map(_strands_joker, better)):
        yield Contrast(Fact.STRANDS_THE_JOKER, Theme.JOKER)
    if worse.own_further and not any(each.own_further for each in better):
        yield Contrast(Fact.SHUTS_OWN_CARDS, Theme.TUNNEL, worse.own_further)
    if (finisher := _about_to_finish(view)) is not None:
        yield from _pips(worse, better, finisher)
    yield from _joker(view, worse, better)
    if worse.move.is_pass:
        yield from _needless_pass(view, worse, better)
    yield from _who_gains(view, worse, better)
    yield from _pips(worse, better, None)
    if not worse.playable and all(each.playable and each.laid for each in better):
        yield Contrast(Fact.RUNS_DRY, Theme.SAVE_PASSES, gained=better[0].playable)
    if _joker_is_a_danger(view) and worse.playable and not any(e.playable for e in better):
        yield Contrast(Fact.INVITES_THE_JOKER, Theme.JOKER, worse.playable)
    if _bares_last_card(worse) and all(each.move.is_pass for each in better):
        yield Contrast(Fact.BARES_THE_LAST_CARD, Theme.JOKER, worse.playable)
    frees_more = len(worse.others_behind) - max(len(each.others_behind) for each in better)
    if _starts_a_row(worse) and not any(map(_starts_a_row, better)) and frees_more >= MANY_CARDS:
        yield Contrast(Fact.STARTS_A_ROW, Theme.GIVE_LEAST, worse.others_behind)
    yield Contrast(Fact.SUBTLE, Theme.SUBTLE)


def _who_gains(view: View, worse: Effects, better: list[Effects]) -> Iterator[Contrast]:
    best, pressed = better[0], _out_of_passes(view)
    by_passing = all(each.move.is_pass for each in better)
    theme = Theme.DOTS if pressed is not None else Theme.BLOCK if by_passing else Theme.DELAY
    # A way round the tunnel, or the joker on the same side, may free the same cards.
    keeps_them = not any(set(each.behind) & set(worse.behind) for each in better)
    gift = len(worse.gift) if keeps_them else 0
    their_gift = max(len(each.gift) for each in better)
    is_quieter = keeps_them and worse.opened and not any(each.opened for each in better)

    if not worse.shut and all(each.shut and each.own_nearer for each in better):
        yield Contrast(Fact.LEAVES_AN_END_OPEN, Theme.TUNNEL, gained=best.shut)
    is_no_help = not worse.helped and worse.waiting.keys().isdisjoint(worse.own_nearer)
    leads_home = is_no_help and all(each.helped for each in better)
    home = Contrast(
        Fact.IGNORES_OWN_CARDS,
        Theme.JOKER if best.move.joker_spot else Theme.OWN_CARDS,
        gained=best.helped,
    )
    if leads_home and best.longest_wait >= gift:
        yield home
    if gift and not their_gift:
        if theme is Theme.DELAY and all(each.own_behind for each in better):
            yield Contrast(Fact.GIFT, Theme.OWN_CARDS, worse.gift, best.own_behind)
        yield Contrast(Fact.GIFT, theme, worse.gift, rival=pressed)
    if leads_home:
        yield home
    if is_quieter:
        yield Contrast(Fact.OPENS_A_SPOT, theme, tuple(sorted(worse.opened)), rival=pressed)
    if gift > their_gift:
        theme = Theme.GIVE_LEAST if theme is Theme.DELAY else theme
        yield Contrast(Fact.BIGGER_GIFT, theme, worse.gift, rival=pressed)
    is_one_way = view.rules.ends == "closed"  # so that a card's wait is a plain count
    if is_one_way and worse.helped and all(e.longest_wait > worse.longest_wait for e in better):
        furthest = max(best.helped, key=best.waiting.__getitem__)
        yield Contrast(
            Fact.SHORTER_ROAD, Theme.OWN_CARDS, worse.helped, (furthest,), best.longest_wait
        )


def _needless_pass(view: View, worse: Effects, better: list[Effects]) -> Iterator[Contrast]:
    left = view.seats[view.turn].passes_left
    if left is not None and worse.waiting:
        gained = better[0].helped
        yield Contrast(Fact.SPENDS_A_PASS, Theme.SAVE_PASSES, (*worse.waiting,), gained, left - 1)
    if all(each.helped for each in better):
        yield Contrast(Fact.IGNORES_OWN_CARDS, Theme.OWN_CARDS, gained=better[0].helped)
    if all(len(each.hand) < len(worse.hand) for each in better):
        yield Contrast(Fact.LOSES_A_TURN, Theme.RACE, rival=_about_to_finish(view))


def _joker(view: View, worse: Effects, better: list[Effects]) -> Iterator[Contrast]:
    if worse.move.joker_spot and not any(each.move.joker_spot for each in better):
        yield Contrast(Fact.SPENDS_THE_JOKER, Theme.JOKER)
    is_late = len(view.hand) <= 2 * FEW_CARDS and not view.rules.joker_last
    if is_late and JOKER in worse.hand and all(each.move.joker_spot for each in better):
        yield Contrast(Fact.KEEPS_THE_JOKER, Theme.JOKER)


def _pips(worse: Effects, better: list[Effects], rival: int | None) -> Iterator[Contrast]:
    more = [each.shed - worse.shed for each in better]
    if min(more) >= MANY_PIPS:
        yield Contrast(Fact.KEEPS_PIPS, Theme.PIPS, (), better[0].laid, more[0], rival)


def _strands_joker(effects: Effects) -> bool:
    rules = effects.view.rules
    too_few = len(effects.hand) <= (2 if rules.joker == "bridge" else 1)
    return JOKER in effects.hand and too_few and not rules.joker_last


def _bares_last_card(effects: Effects) -> bool:
    """With a bridge, two cards are no safer than one."""
    is_danger = _joker_is_a_danger(effects.view) and effects.view.rules.joker == "force"
    return is_danger and len(effects.hand) == len(effects.playable) == 1


def _starts_a_row(effects: Effects) -> bool:
    card = effects.move.card
    return card is not None and not effects.view.layout.row(card.suit).run


def _joker_is_a_danger(view: View) -> bool:
    rules = view.rules
    return rules.joker != "none" and not rules.joker_last and view.joker_holder in _rivals(view)


def _rivals(view: View) -> list[int]:
    """In the order that they play."""
    others = (seat for seat in view.still_playing if seat != view.turn)
    return sorted(others, key=lambda seat: (seat - view.turn) % view.players)


def _out_of_passes(view: View) -> int | None:
    return next((n for n in _rivals(view) if view.seats[n].pass_eliminates(view.rules)), None)


def _about_to_finish(view: View) -> int | None:
    nearest = min(_rivals(view), key=lambda seat: view.seats[seat].cards)
    return nearest if view.seats[nearest].cards <= FEW_CARDS else None
