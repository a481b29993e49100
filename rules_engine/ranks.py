"""The ladder: ten kyu ranks, won by winning a match, and then five dan, earned by good choices."""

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


# `make bench ARGS=ranks` checks that the ladder rises. Run it after changing a table or a rival.
RANKS = (
    _rank(1, "standard", "monkey frog", 3, "feeding"),
    _rank(2, "standard", "frog rabbit bear", 3, "holding_back"),
    _rank(3, "standard", "monkey rabbit bear", 3, "counting_passes"),
    _rank(4, "standard", "panda", 3, "two_players"),
    _rank(5, "standard", "frog rabbit fox", 3, "held_chips"),
    _rank(6, "western", "rabbit bear tanuki", 3, "opening_rows"),
    _rank(7, "tunnel", "bear tanuki panda", 3, "tunnel"),
    _rank(8, "joker", "panda fox turtle", 3, "joker"),
    _rank(9, "standard", "monkey bear tanuki panda fox", 5, "six_players"),
    # Standard, since the joker and the tunnel blunt the holding back that the kyu ranks teach.
    _rank(10, "standard", "fox tanuki turtle", 5, "everything"),
    _rank(11, "standard", "bear panda tanuki", 5, allowance=4.0),
    _rank(12, "standard", "panda fox turtle", 5, allowance=2.0),
    # These rules offer more to get wrong, so a larger allowance is still a harder test.
    _rank(13, "joker", "bear panda fox", 5, allowance=5.0),
    _rank(14, "tunnel", "tanuki panda turtle", 5, allowance=4.0),
    _rank(15, "joker_tunnel", "panda fox turtle", 5, allowance=3.0),
)
