"""Shuffling, dealing, and checking a deal that came from elsewhere."""

import random
from collections.abc import Iterable

from rules_engine.cards import DECK, JOKER, Card
from rules_engine.errors import N_, BadDeal
from rules_engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules

Hands = tuple[frozenset[Card], ...]


def pack(rules: Rules) -> tuple[Card, ...]:
    return DECK if rules.joker == "none" else (*DECK, JOKER)


def deal(rules: Rules, players: int, rng: random.Random, first: int | None = None) -> Hands:
    """Deal singly, starting at seat `first` (a random one unless given)."""
    _check_players(players)
    if first is None:
        first = first_seat(players, rng)
    cards = list(pack(rules))
    rng.shuffle(cards)
    return tuple(frozenset(cards[(seat - first) % players :: players]) for seat in range(players))


def first_seat(players: int, rng: random.Random) -> int:
    _check_players(players)
    return rng.randrange(players)


def first_turn(rules: Rules, hands: Hands, first: int) -> int:
    """The seat that begins, given the one that got the first card."""
    if opener := rules.opening_card:
        return next(seat for seat, hand in enumerate(hands) if opener in hand)
    if not 0 <= first < len(hands):
        raise BadDeal(N_('"first" should be a seat from 0 to %(last)s'), last=len(hands) - 1)
    return first


def checked(rules: Rules, hands: Iterable[Iterable[Card | str]]) -> Hands:
    """`hands` as cards, or BadDeal if no deal could give them."""
    dealt = [[c if isinstance(c, Card) else Card.parse(c) for c in hand] for hand in hands]
    _check_players(len(dealt))
    seen: set[Card] = set()
    for card in (card for hand in dealt for card in hand):
        if card == JOKER and rules.joker == "none":
            raise BadDeal(N_("the joker is dealt, but these rules have no joker"))
        if card == JOKER and card in seen:
            raise BadDeal(N_("the joker is dealt twice"))
        if card in seen:
            raise BadDeal(N_("%(card)s is dealt twice"), card=card.label)
        seen.add(card)
    _check_complete(rules, seen)
    sizes = [len(hand) for hand in dealt]
    if max(sizes) - min(sizes) > 1:
        raise BadDeal(
            N_("the hands have %(counts)s cards, but may differ by one at most"),
            counts=", ".join(map(str, sizes)),
        )
    return tuple(map(frozenset, dealt))


def _check_complete(rules: Rules, seen: set[Card]) -> None:
    missing = [card.label for card in DECK if card not in seen]
    if len(missing) == 1:
        raise BadDeal(N_("%(card)s is not dealt"), card=missing[0])
    if missing:
        raise BadDeal(N_("%(cards)s are not dealt"), cards=", ".join(missing))
    if rules.joker != "none" and JOKER not in seen:
        raise BadDeal(N_("the joker is not dealt"))


def _check_players(players: int) -> None:
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise BadDeal(
            N_("Sevens is for %(fewest)s to %(most)s players, not %(players)s"),
            fewest=MIN_PLAYERS,
            most=MAX_PLAYERS,
            players=players,
        )
