"""The ways of scoring a game, and the standings of a match.

Another way is a class here, a case in `ai/kernel/payoff.py`, and its words.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from rules_engine.cards import JOKER, Card
from rules_engine.rules import Rules
from rules_engine.view import SeatState

MATCH_LENGTHS = (1, 3, 5, 7)
CHIP_STAKES = 20
PIP_STAKES = 25
JOKER_PIPS = 15


class Scoring:
    """By places. The other ways change what differs."""

    can_be_rated = True
    pass_price = 0  # paid into a pool at once
    is_by_place = True  # so a game's points lie between 0 and `stakes`

    def card_price(self, rules: Rules, card: Card) -> int:
        """Of a card left unplayed, or covered."""
        return 1

    def price(self, rules: Rules, cards: Iterable[Card]) -> int:
        return sum(self.card_price(rules, card) for card in cards)

    def loss(self, rules: Rules, seat: SeatState, unplayed: Iterable[Card]) -> int:
        """Those who still hold cards at the end are ranked by this, least first."""
        return self.price(rules, unplayed) + self.pass_price * seat.passes_used

    def items(self, seats: Sequence[SeatState], seat: SeatState) -> Mapping[str, int]:
        """What a game pays a seat that has its place, by name."""
        assert seat.place
        return {"place": points(seat.place, len(seats))}

    def stakes(self, players: int) -> int:
        """About how far first place scores above last."""
        return players - 1


class Chips(Scoring):
    can_be_rated = is_by_place = False
    pass_price = 1

    def items(self, seats: Sequence[SeatState], seat: SeatState) -> Mapping[str, int]:
        paid = -seat.passes_used
        if seat.place != 1:
            return {"passes": paid, "cards": -seat.lost - paid, "pool": 0}
        cards = sum(other.lost - other.passes_used for other in seats if other.place != 1)
        return {"passes": paid, "cards": cards, "pool": pool(seats)}

    def stakes(self, players: int) -> int:
        return CHIP_STAKES


class Pips(Scoring):
    can_be_rated = is_by_place = False

    def card_price(self, rules: Rules, card: Card) -> int:
        return JOKER_PIPS if card == JOKER else rules.rank(card)

    def items(self, seats: Sequence[SeatState], seat: SeatState) -> Mapping[str, int]:
        return {"cards": 0 if seat.place == 1 else -seat.lost}

    def stakes(self, players: int) -> int:
        return PIP_STAKES


class Covered(Pips):
    def items(self, seats: Sequence[SeatState], seat: SeatState) -> Mapping[str, int]:
        return {"cards": -seat.lost}


WAYS: Mapping[str, Scoring] = {
    "places": Scoring(),
    "chips": Chips(),
    "pips": Pips(),
    "covered": Covered(),
}


def of(rules: Rules) -> Scoring:
    return WAYS[rules.scoring]


class Standing(NamedTuple):
    points: int
    firsts: int
    place: int


def points(place: int, players: int) -> int:
    return players - place


def pool(seats: Sequence[SeatState]) -> int:
    """In a game for chips, each pass has paid one."""
    return sum(seat.passes_used for seat in seats)


def game_points(rules: Rules, seats: Sequence[SeatState]) -> tuple[int, ...]:
    """What each seat scored in a finished game. Higher is always better."""
    return tuple(sum(of(rules).items(seats, seat).values()) for seat in seats if seat.place)


def stakes(rules: Rules, players: int) -> int:
    return of(rules).stakes(players)


def passes_are_free(rules: Rules) -> bool:
    """A pass costs nothing, and gives nothing away, since nobody may hold back."""
    return not (rules.passes or rules.passes_in_a_row or rules.hold_back or of(rules).pass_price)


def standings(
    games: Sequence[Sequence[int]],
    players: int,
    scored: Sequence[Sequence[int]] | None = None,
    *,
    length: int | None = None,
) -> tuple[Standing, ...]:
    """Each seat's standing after `games`, given as places by seat.

    `scored` has each game's points by seat, where they do not follow from the places.
    Equal totals are split by more first places, and otherwise shared. `length` is the match's, if
    it has more games to come. A match of one game has that game's places, whatever its points.
    """
    if scored is None:
        scored = [[points(place, players) for place in places] for places in games]
    totals = [
        (sum(game[seat] for game in scored), sum(places[seat] == 1 for places in games))
        for seat in range(players)
    ]
    if len(games) == 1 and length in (None, 1):
        return tuple(Standing(*mine, place) for mine, place in zip(totals, games[0], strict=True))
    return tuple(Standing(*mine, 1 + sum(other > mine for other in totals)) for mine in totals)
