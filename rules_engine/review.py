"""Judging one seat's moves, each on what that seat knew at the time."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Any

from rules_engine.ai import thumb
from rules_engine.ai.analysis import Evaluation, Odds, evaluate, rng_for
from rules_engine.ai.gate import kernel_plays
from rules_engine.consequences import Consequence, consequence, with_its_theme
from rules_engine.contrast import Contrast, Fact, Theme, contrast
from rules_engine.game import Game
from rules_engine.moves import Move
from rules_engine.scoring import stakes
from rules_engine.view import View

FORMAT = 1  # raise it when stored verdicts should be worked out again


class Mark(Enum):
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @property
    def sign(self) -> str:
        return {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}[self.value]


# The least loss for each mark, as a share of the points between first and last place.
THRESHOLDS = {Mark.BLUNDER: 0.10, Mark.MISTAKE: 0.05, Mark.INACCURACY: 0.02}
SUSPECT = 0.01  # a share that earns a second look
SURE = 2.5  # standard errors by which the second look must bear the loss out
FORCED_EFFORT, FIRST_EFFORT, SECOND_EFFORT = 0.25, 0.5, 2.0
STUCK_EFFORT = 4  # where cards are covered or given, Hard's own look is too quick to judge by
TELLING_ODDS = 0.1  # a change in the chance of winning, or of being eliminated
LONG_GAME = 120  # moves; only a game of endless passing has more
ACCURACY_SLOPE = 20  # giving away 1% of the points at each choice scores 82


@dataclass(frozen=True)
class Verdict:
    """One turn. `points` has the expected points of every legal move, highest first."""

    number: int  # of the move in the game, from 1
    played: Move
    points: Mapping[Move, float]
    loss: float = 0.0  # nothing unless it was told apart from the noise
    mark: Mark | None = None
    # Verdicts stored by format 1's release have none of these.
    odds: Mapping[Move, Odds] = field(default_factory=dict)
    as_good: tuple[Move, ...] = ()  # at an error, the best move and those within its noise
    theme: Theme | None = None
    consequence: Consequence | None = None  # of `right[0]` against the move played
    is_explained: bool = False  # whether one was looked for

    @property
    def best(self) -> Move:
        return next(iter(self.points))

    @property
    def right(self) -> tuple[Move, ...]:
        """At an error, every move that would have done, best first."""
        least = self.points[self.best] - self.loss / 4
        return self.as_good or tuple(move for move, got in self.points.items() if got >= least)

    @property
    def is_choice(self) -> bool:
        return len(self.points) > 1

    @property
    def awaits_explaining(self) -> bool:
        """An inaccuracy is too slight to show in chances out of ten."""
        return self.mark in (Mark.MISTAKE, Mark.BLUNDER) and not self.is_explained

    @property
    def could_change_the_result(self) -> bool:
        if self.mark is Mark.BLUNDER or not self.odds:
            return self.mark is Mark.BLUNDER
        best, played = self.odds[self.best], self.odds[self.played]
        return max(best.win - played.win, played.eliminated - best.eliminated) >= TELLING_ODDS

    def as_dict(self) -> dict[str, Any]:
        found = {"consequence": self.consequence and self.consequence.as_list()}
        return {
            "number": self.number,
            "played": str(self.played),
            # Pairs, because a database may reorder an object's keys.
            "points": [[str(move), points] for move, points in self.points.items()],
            "loss": self.loss,
            "mark": self.mark and self.mark.value,
            "odds": {str(move): list(odds) for move, odds in self.odds.items()},
            "as_good": list(map(str, self.as_good)),
            "theme": self.theme and self.theme.value,
            **(found if self.is_explained else {}),
        }

    @staticmethod
    def from_dict(stored: Mapping[str, Any]) -> Verdict:
        found = stored.get("consequence")
        return Verdict(
            number=stored["number"],
            played=Move.parse(stored["played"]),
            points={Move.parse(move): points for move, points in stored["points"]},
            loss=stored["loss"],
            mark=Mark(stored["mark"]) if stored["mark"] else None,
            odds={Move.parse(move): Odds(*odds) for move, odds in stored.get("odds", {}).items()},
            as_good=tuple(map(Move.parse, stored.get("as_good", ()))),
            theme=Theme(stored["theme"]) if stored.get("theme") else None,
            consequence=Consequence.from_list(found) if found else None,
            is_explained="consequence" in stored,
        )


@dataclass(frozen=True)
class Review:
    """Every turn of one seat, forced ones included."""

    players: int
    verdicts: tuple[Verdict, ...]
    stakes: int = 0  # if 0, the points between first and last place

    @staticmethod
    def of(game: Game, verdicts: tuple[Verdict, ...]) -> Review:
        return Review(game.players, verdicts, stakes(game.rules, game.players))

    @property
    def choices(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.is_choice]

    @property
    def worth(self) -> float:
        """What the deal was worth: the expected points of the best move at the first turn."""
        return max(self.verdicts[0].points.values())

    @property
    def given_away(self) -> float:
        return sum(verdict.loss for verdict in self.verdicts)

    @property
    def accuracy(self) -> float | None:
        """From 0 to 100; None for a seat that never had a choice."""
        if not self.choices:
            return None
        share = self.given_away / len(self.choices) / (self.stakes or self.players - 1)
        return 100 * math.exp(-ACCURACY_SLOPE * share)

    @property
    def errors(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.mark]

    @property
    def turning_point(self) -> Verdict | None:
        """The costliest of the errors that could well have changed the result."""
        telling = (verdict for verdict in self.errors if verdict.could_change_the_result)
        return max(telling, key=lambda verdict: verdict.loss, default=None)

    def count(self, mark: Mark) -> int:
        return sum(verdict.mark is mark for verdict in self.verdicts)


def review(game: Game, seat: int, seed: int = 0) -> Review:
    care = care_for(game)
    return Review.of(game, tuple(judge(*turn, seed, care) for turn in turns(game, seat)))


def care_for(game: Game) -> float:
    """A share of the usual effort. A game twice as long has twice the turns, each twice as slow."""
    return (LONG_GAME / max(LONG_GAME, len(game.history))) ** 2


def turns(game: Game, seat: int) -> list[tuple[View, Move]]:
    """What the seat saw at each of its turns, and what it did."""
    found, position = [], game.as_dealt()
    for move in game.moves:
        if position.turn == seat:
            found.append((position.view(seat), move))
        position = position.play(move)
    return found


def judge(view: View, played: Move, seed: int = 0, care: float = 1.0) -> Verdict:
    number, span = len(view.history) + 1, stakes(view.rules, view.players)
    effort = FIRST_EFFORT if len(view.legal_moves()) > 1 else FORCED_EFFORT
    first = _evaluate(view, f"first {seed}", effort * care)
    rival = max(first.points, key=first.points.__getitem__)
    if first.points[rival] - first.points[played] < SUSPECT * span:
        return _verdict(number, played, first)

    # The highest of several noisy figures flatters its move. So the first look only names a
    # rival, and fresh deals alone decide whether it beats the move played.
    second = _evaluate(view, f"second {seed}", SECOND_EFFORT * care)
    verdict = _verdict(number, played, second)
    if verdict.points[rival] - verdict.points[played] <= SURE * second.noise(rival, played):
        return verdict
    return explained(view, as_error(view, played, second), seed)


def explained(view: View, verdict: Verdict, seed: int = 0) -> Verdict:
    """With what comes of the better move. Its figures and its mark stay as they are."""
    if not verdict.awaits_explaining:
        return verdict
    if not kernel_plays(view.rules):
        return replace(verdict, is_explained=True)
    found = consequence(view, verdict.right[0], verdict.played, seed)
    theme = with_its_theme(view, contrast(view, verdict.played, verdict.right), found).theme
    return replace(verdict, consequence=found, theme=theme, is_explained=True)


def as_error(view: View, played: Move, look: Evaluation) -> Verdict:
    """The verdict on a move that is known to be worse than the best."""
    verdict, span = _verdict(len(view.history) + 1, played, look), stakes(view.rules, view.players)
    gaps = {move: verdict.points[verdict.best] - got for move, got in verdict.points.items()}
    loss = round(gaps.pop(played), 4)
    mark = next((mark for mark, least in THRESHOLDS.items() if loss >= least * span), None)
    if mark is None:
        return replace(verdict, loss=loss)
    slight = min(THRESHOLDS[Mark.INACCURACY] * span, loss / 2)
    as_good = tuple(
        move
        for move, gap in gaps.items()
        if gap <= max(slight, SURE * look.noise(verdict.best, move))
    )
    theme = contrast(view, played, as_good).theme if kernel_plays(view.rules) else None
    return replace(verdict, loss=loss, mark=mark, as_good=as_good, theme=theme)


def best_find(game: Game, found: Review) -> Verdict | None:
    """The good choice by which the seat did most better than the rule of thumb would have."""
    if not kernel_plays(game.rules):
        return None  # the rule of thumb is about passing
    least, gains = THRESHOLDS[Mark.MISTAKE] * stakes(game.rules, game.players), {}
    seat = game.history[found.verdicts[0].number - 1].seat if found.verdicts else 0
    for verdict, (view, _move) in zip(found.verdicts, turns(game, seat), strict=False):
        gain = verdict.points[verdict.played] - max(
            map(verdict.points.__getitem__, thumb.choices(view))
        )
        if gain >= least and not verdict.loss:
            gains[gain] = verdict
    return gains[max(gains)] if gains else None


def case_for(view: View, move: Move, points: Mapping[Move, float]) -> tuple[Move, Contrast] | None:
    """A clearly worse move, and what sets a good one apart from it. None if all are close."""
    least = points[move] - THRESHOLDS[Mark.INACCURACY] * stakes(view.rules, view.players)
    as_good = [move, *(other for other in points if other != move and points[other] > least)]
    # A needless pass is often the worst move, but teaches least.
    worse = sorted((m for m in points if m not in as_good), key=lambda m: (m.is_pass, points[m]))
    cases = [(other, contrast(view, other, as_good)) for other in worse]
    return min(cases, key=lambda case: case[1].fact is Fact.SUBTLE, default=None)


def _verdict(number: int, played: Move, look: Evaluation) -> Verdict:
    odds = {move: Odds(*(round(p, 3) for p in both)) for move, both in look.odds.items()}
    return Verdict(number, played, _ranked(look.points, played), odds=odds)


def _evaluate(view: View, purpose: str, effort: float) -> Evaluation:
    effort *= 1 if kernel_plays(view.rules) else STUCK_EFFORT
    return evaluate(view, rng_for(view, purpose), effort)


def _ranked(points: Mapping[Move, float], played: Move) -> dict[Move, float]:
    """Highest first, and the move played first among equals."""
    rounded = {move: round(float(value), 4) for move, value in points.items()}
    return dict(sorted(rounded.items(), key=lambda item: (-item[1], item[0] != played)))
