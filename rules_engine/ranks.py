"""The ladder: ten kyu ranks, won by winning a match, and then five dan, earned by good choices."""

from __future__ import annotations

from dataclasses import dataclass

from rules_engine.rules import Rules

KYU_RANKS = 10
DAN_MATCHES = 3


@dataclass(frozen=True)
class Rank:
    """A rank, and the table at which it is earned."""

    number: int  # from 1, which is 10 kyu
    rules: Rules
    rivals: tuple[str, ...]  # a character for each other seat
    length: int  # games in a match
    idea: str = ""  # what a kyu teaches
    # For a dan, the most points given away in all over the last DAN_MATCHES matches.
    allowance: float = 0.0

    @property
    def kyu(self) -> int:
        return max(0, KYU_RANKS + 1 - self.number)

    @property
    def dan(self) -> int:
        return max(0, self.number - KYU_RANKS)

    @property
    def players(self) -> int:
        return len(self.rivals) + 1


def _rank(
    number: int, preset: str, rivals: str, length: int, idea: str = "", allowance: float = 0.0
) -> Rank:
    return Rank(number, Rules.preset(preset), tuple(rivals.split()), length, idea, allowance)


RANKS = (
    _rank(1, "standard", "frog monkey", 3, "feeding"),
    _rank(2, "standard", "frog rabbit bear", 3, "holding_back"),
    _rank(3, "standard", "monkey rabbit bear", 3, "counting_passes"),
    _rank(4, "standard", "panda", 3, "two_players"),
    _rank(5, "western", "rabbit bear panda", 3, "opening_rows"),
    _rank(6, "standard", "rabbit panda fox", 3, "held_chips"),
    _rank(7, "joker", "bear panda fox", 3, "joker"),
    _rank(8, "tunnel", "panda tanuki fox", 3, "tunnel"),
    _rank(9, "standard", "bear panda tanuki fox turtle", 5, "six_players"),
    _rank(10, "joker_tunnel", "tanuki fox turtle", 5, "everything"),
    _rank(11, "standard", "bear panda tanuki", 5, allowance=4.0),
    _rank(12, "standard", "panda tanuki fox", 5, allowance=2.5),
    _rank(13, "joker", "panda tanuki fox", 5, allowance=2.5),
    _rank(14, "tunnel", "panda tanuki turtle", 5, allowance=2.0),
    _rank(15, "joker_tunnel", "tanuki fox turtle", 5, allowance=1.5),
)
