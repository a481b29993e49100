"""A salted hash of a deal: shown before the first move, and checked once the salt is known.

A match proves that the cards were not changed during play. It says nothing about the shuffle.
"""

from __future__ import annotations

import hashlib
import secrets
from collections.abc import Iterable
from typing import NamedTuple

from rules_engine.cards import Card

SALT_DIGITS, HASH_DIGITS = 32, 64


class Seal(NamedTuple):
    digest: str
    salt: str  # secret during play: with it, a guess at the last hidden cards could be tested

    @staticmethod
    def of(hands: Iterable[Iterable[Card]], salt: str) -> Seal:
        parts = [salt, *(" ".join(map(str, sorted(hand))) for hand in hands)]
        return Seal(hashlib.sha256("/".join(parts).encode()).hexdigest(), salt)

    def fits(self, hands: Iterable[Iterable[Card]]) -> bool:
        return self == Seal.of(hands, self.salt)


def new_salt() -> str:
    return secrets.token_hex(SALT_DIGITS // 2)
