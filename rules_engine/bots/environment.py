"""Sevens as a PettingZoo environment. It needs the extra: `pip install 'sevens[pettingzoo]'`."""

import random
from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from rules_engine import JOKER, PASS, STOP, Card, Game, IllegalMove, Move, MoveKind, Rules, View
from rules_engine.cards import DECK

# An action is an index into this. It is the same under all rules.
MOVES = (
    *map(Move, DECK),
    PASS,
    STOP,
    *(Move(joker_spot=spot) for spot in DECK),
    *(Move(spot.step(way), spot) for spot in DECK for way in (-1, 1)),
    *map(Move.cover, DECK),
    *map(Move.give, DECK),
)
ACTIONS = {move: action for action, move in enumerate(MOVES)}
_CARDS = JOKER + 1


def env(rules: Rules | str = "standard", players: int = 4, render_mode: str | None = None) -> Any:
    return OrderEnforcingWrapper(SevensEnv(rules, players, render_mode))


class SevensEnv(AECEnv):
    """Agent `player_N` has seat N. When the game ends, each is rewarded with its points."""

    metadata = {"name": "sevens_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}

    def __init__(self, rules: Rules | str, players: int, render_mode: str | None = None) -> None:
        super().__init__()
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(f"no render mode {render_mode!r}: choose from ansi, human")
        self.rules = Rules.preset(rules) if isinstance(rules, str) else rules
        self.render_mode, self._rng = render_mode, random.Random()
        self._game = Game.deal(self.rules, players, self._rng)
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        shape = observation(self._game.view(0)).shape
        self.action_spaces: dict[str, spaces.Space[Any]] = {}
        self.observation_spaces: dict[str, spaces.Space[Any]] = {}
        for agent in self.possible_agents:
            self.action_spaces[agent] = spaces.Discrete(len(MOVES))
            self.observation_spaces[agent] = spaces.Dict(
                observation=spaces.Box(0, 1, shape, np.float32),
                action_mask=spaces.Box(0, 1, (len(MOVES),), np.int8),
            )

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng.seed(int(seed))
        self._game = Game.deal(self.rules, self._game.players, self._rng)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.possible_agents[self._game.turn]

    def view(self, agent: str) -> View:
        """For a bot or `choose_move`, whose answer `ACTIONS` turns into an action."""
        return self._game.view(self.possible_agents.index(agent))

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        view, mask = self.view(agent), np.zeros(len(MOVES), np.int8)
        mask[[ACTIONS[move] for move in view.legal_moves()]] = 1
        return {"observation": observation(view), "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self._game.is_over:
            self._was_dead_step(action)
            return
        if action is None or not 0 <= action < len(MOVES):
            raise IllegalMove("there is no action %(action)s", action=action)
        self._game = game = self._game.play(MOVES[action])
        self.agent_selection = self.possible_agents[game.turn]
        if game.is_over:
            self.rewards = dict(zip(self.agents, game.points, strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The table as a watcher sees it."""
        if self.render_mode != "human":
            return str(self._game.view(None))
        print(self._game.view(None))
        return None

    def close(self) -> None:
        """There is nothing to release."""


def observation(view: View) -> NDArray[np.float32]:
    """Rows of 53, one column a card: hand, down, open, dead and own pile. Then, for each seat
    from one's own, three such rows and seven figures."""
    assert view.seat is not None
    layout = view.layout
    parts = [*map(_row, (view.hand, layout.down, layout.open, layout.dead, view.pile(view.seat)))]
    for seat in (*range(view.seat, view.players), *range(view.seat)):
        state, turns = view.seats[seat], [turn for turn in view.history if turn.seat == seat]
        stuck = [
            n
            for n, turn in enumerate(view.history)
            if turn.seat == seat and turn.move.kind in (MoveKind.PASS, MoveKind.COVER)
        ]
        figures = (
            state.cards / _CARDS,
            state.covered / _CARDS,
            min(state.passes_used / 10, 1),
            1 if state.passes_left is None else state.passes_left / 10,
            state.pass_eliminates(view.rules),
            state.eliminated,
            seat == view.joker_holder,
        )
        parts += [
            _row([*state.sevens, *(card for turn in turns for card in turn.cards_down)]),
            # The open spots that it has left unfilled, and the cards that it was seen to be given.
            _row([spot for spot, since in view.opened if stuck and since <= stuck[-1]]),
            _row([t.move.card for t in view.history if t.given_to == seat and t.move.card]),
            np.array(figures, np.float32),
        ]
    return np.concatenate(parts)


def _row(cards: Iterable[Card]) -> NDArray[np.float32]:
    row = np.zeros(_CARDS, np.float32)
    row[list(cards)] = 1
    return row
