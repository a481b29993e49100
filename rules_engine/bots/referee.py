"""Playing a game between levels and bots. Whatever a bot does, the game goes on."""

from __future__ import annotations

import random
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from rules_engine import record
from rules_engine.ai import LEVELS, choose_move, warm_up
from rules_engine.bots.bot import Bot, Crash, Fault, Overrun
from rules_engine.bots.process import BotProcess
from rules_engine.game import Game
from rules_engine.moves import Move
from rules_engine.view import View

Player = str | Bot  # a level or a sparring partner by its name, or a bot

# An overrun costs real time. After the first few, a bot gets one more in so many choices.
FREE_OVERRUNS, CHOICES_AN_OVERRUN = 3, 200
FAULTS_KEPT = 3  # different ones, for each bot

_overruns: Counter[Bot] = Counter()
_choices: Counter[Bot] = Counter()


class Incident(NamedTuple):
    fault: Fault
    record: str  # of the game, up to the move that went wrong


@dataclass
class Conduct:
    """How a player went about its choices: the turns with more than one legal move."""

    choices: int = 0
    seconds: float = 0.0  # of processor time
    faults: int = 0  # choices that were made for it, at random
    unasked: int = 0  # those of them at which it was not even asked
    incidents: dict[str, Incident] = field(default_factory=dict)  # the first at each line

    def add(self, other: Conduct) -> None:
        self.choices += other.choices
        self.seconds += other.seconds
        self.faults += other.faults
        self.unasked += other.unasked
        for where, incident in other.incidents.items():
            if len(self.incidents) < FAULTS_KEPT:
                self.incidents.setdefault(where, incident)


class Seat:
    """One player in one game."""

    def __init__(self, lineup: Sequence[Player], number: int, seed: int) -> None:
        self.player, self.conduct = lineup[number], Conduct()
        self._names, self._rng = names(lineup), random.Random(seed)
        if isinstance(self.player, Bot):
            self._process = _process(self.player, lineup[:number].count(self.player))
            self._process.new_game()
            self._is_out = self.player.is_broken
        elif self.player not in ("easy", "normal"):
            warm_up()  # off the clock

    def choose(self, game: Game) -> Move:
        view = game.view(game.turn)
        if len(moves := view.legal_moves()) == 1:
            return moves[0]
        self.conduct.choices += 1
        if not isinstance(self.player, Bot):
            began = time.process_time()
            move = _built_in(view, self.player, self._rng)
            self.conduct.seconds += time.process_time() - began
            return move
        if chosen := self._ask(self.player, view, game):
            return chosen
        self.conduct.faults += 1
        return self._rng.choice(moves)

    def _ask(self, bot: Bot, view: View, game: Game) -> Move | None:
        _choices[bot] += 1
        if self._is_out or _overruns[bot] >= FREE_OVERRUNS + _choices[bot] // CHOICES_AN_OVERRUN:
            self.conduct.unasked += 1
            return None
        try:
            move, seconds = self._process.choose(view)
        except Fault as fault:
            _overruns[bot] += isinstance(fault, Overrun)
            self._is_out = isinstance(fault, Crash)
            if fault.where not in self.conduct.incidents:
                text = record.write(record.Record(game, self._names))
                self.conduct.incidents[fault.where] = Incident(fault, text)
            return None
        self.conduct.seconds += seconds
        return move


class Played(NamedTuple):
    points: tuple[int, ...]
    places: tuple[int, ...]
    conduct: tuple[Conduct, ...]
    record: str  # empty unless it was asked for


def play(game: Game, lineup: Sequence[Player], seeds: Sequence[int], keep: bool = False) -> Played:
    """Each seat has a seed of its own, so one player's thinking never changes another's luck."""
    seats = [Seat(lineup, number, seed) for number, seed in enumerate(seeds)]
    while not game.is_over:
        game = game.play(seats[game.turn].choose(game))
    text = record.write(record.Record(game, names(lineup))) if keep else ""
    return Played(game.points, game.places, tuple(seat.conduct for seat in seats), text)


def names(lineup: Sequence[Player]) -> tuple[str, ...]:
    return tuple(str(player)[-record.MAX_NAME_LENGTH :] for player in lineup)


@cache
def _process(bot: Bot, copy: int) -> BotProcess:
    """Copies of a bot at one table have a process each, so none sees another's hand."""
    return BotProcess(bot)


def _built_in(view: View, player: str, rng: random.Random) -> Move:
    if player in LEVELS:
        return choose_move(view, player, rng)
    from rules_engine.ai import sparring

    return sparring.choose(view, player)
