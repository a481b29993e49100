"""Shuffling, dealing, and checking a deal that came from elsewhere."""

from __future__ import annotations

import random
from collections.abc import Iterable

from rules_engine.cards import DECK, JOKER, Card
from rules_engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules

Hands = tuple[frozenset[Card], ...]


def pack(rules: Rules) -> tuple[Card, ...]:
    return DECK if rules.joker == "none" else (*DECK, JOKER)


def deal(rules: Rules, players: int, rng: random.Random, first: int | None = None) -> Hands:
    """Deal singly, starting at seat `first` (a random one unless given)."""
    _check_players(players)
    if first is None:
        first = rng.randrange(players)
    cards = list(pack(rules))
    rng.shuffle(cards)
    return tuple(frozenset(cards[(seat - first) % players :: players]) for seat in range(players))


def checked(rules: Rules, hands: Iterable[Iterable[Card | str]]) -> Hands:
    """`hands` as cards, or a ValueError if no deal could give them."""
    dealt = [[c if isinstance(c, Card) else Card.parse(c) for c in hand] for hand in hands]
    _check_players(len(dealt))
    seen: set[Card] = set()
    for card in (card for hand in dealt for card in hand):
        if card in seen:
            raise ValueError(f"{_named(card)} is dealt twice")
        seen.add(card)
    if JOKER in seen and rules.joker == "none":
        raise ValueError("the joker is dealt, but these rules have no joker")
    if missing := sorted(set(pack(rules)) - seen):
        verb = "is" if len(missing) == 1 else "are"
        raise ValueError(f"{', '.join(map(_named, missing))} {verb} not dealt")
    sizes = [len(hand) for hand in dealt]
    if max(sizes) - min(sizes) > 1:
        counts = ", ".join(map(str, sizes))
        raise ValueError(f"the hands have {counts} cards, but may differ by one at most")
    return tuple(map(frozenset, dealt))


def _named(card: Card) -> str:
    return "the joker" if card == JOKER else card.label


def _check_players(players: int) -> None:
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise ValueError(f"Sevens is for {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}")
